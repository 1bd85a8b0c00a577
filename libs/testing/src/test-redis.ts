import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { tmpdir } from 'node:os';
import { provide } from '@remit/platform';
import { eventually } from './eventually.js';
import { REDIS } from './programs.js';
import { freePort } from './test-server.js';

/** A Redis that stores nothing on disk, and so comes back empty. */
export class TestRedis {
  readonly url: string;
  private child: ChildProcess | undefined;

  private constructor(readonly port: number) {
    this.url = `redis://127.0.0.1:${port}`;
  }

  static async start(): Promise<TestRedis> {
    const redis = new TestRedis(await freePort());
    await redis.boot();
    return redis;
  }

  async boot(): Promise<void> {
    const { path, env } = provide(REDIS);
    const args = ['--port', String(this.port), '--bind', '127.0.0.1', '--save', ''];
    const child = spawn(path, args, { env, argv0: 'redis-server', cwd: tmpdir(), stdio: ['ignore', 'pipe', 'ignore'] });
    this.child = child;
    let log = '';
    child.stdout.on('data', (chunk) => (log += String(chunk)));
    await eventually(() => log.includes('Ready to accept') || child.exitCode !== null);
    if (child.exitCode !== null) throw new Error(`Redis did not start:\n${log}`);
  }

  async kill(): Promise<void> {
    if (this.child?.kill('SIGKILL')) await once(this.child, 'exit');
  }
}
