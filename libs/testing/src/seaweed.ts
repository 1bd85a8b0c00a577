import { spawn, type ChildProcess } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { createServer, connect, type AddressInfo, type Server, type Socket } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Config, ObjectStore, provide } from '@remit/platform';
import { eventually } from './eventually.js';
import { SEAWEEDFS } from './programs.js';
import { freePort } from './test-server.js';

/** A real S3-compatible server on loopback, behind a port that a test can cut. */
export class Seaweed {
  reachable = true;
  private readonly sockets = new Set<Socket>();
  private readonly door: Server;

  private constructor(
    private readonly child: ChildProcess,
    private readonly folder: string,
    private readonly secret: string,
    port: number,
  ) {
    this.door = createServer((near) => {
      if (!this.reachable) return void near.destroy();
      const far = connect(port, '127.0.0.1');
      this.sockets.add(near);
      near
        .on('close', () => this.sockets.delete(near) && far.destroy())
        .pipe(far.setNoDelay())
        .pipe(near.setNoDelay());
      for (const socket of [near, far]) socket.on('error', () => near.destroy());
    }).listen(0, '127.0.0.1');
  }

  static async start(): Promise<Seaweed> {
    const [folder, secret] = [mkdtempSync(join(tmpdir(), 'remit-s3-')), randomBytes(16).toString('hex')];
    const ports = new Set<number>();
    const names = ['s3', 'master', 'volume', 'filer'].flatMap((part) => [`${part}.port`, `${part}.port.grpc`]);
    while (ports.size < names.length) ports.add(await freePort());
    const args = [
      ...['server', '-s3', `-dir=${folder}`, '-ip=127.0.0.1', '-master.telemetry=false', '-s3.port.iceberg=0'],
      ...['-master.volumeSizeLimitMB=100', '-volume.max=20', '-master.peers=none'],
      ...[`-filer.localSocket=${folder}/filer`, `-s3.localSocket=${folder}/s3`],
      ...[...ports].map((port, index) => `-${names[index] ?? ''}=${port}`),
    ];
    const env = { AWS_ACCESS_KEY_ID: 'tests', AWS_SECRET_ACCESS_KEY: secret };
    const child = spawn(provide(SEAWEEDFS).path, args, { cwd: folder, env, stdio: 'ignore' });
    const seaweed = new Seaweed(child, folder, secret, [...ports][0] ?? 0);
    await once(seaweed.door, 'listening');
    // SeaweedFS makes a bucket when its administrator first writes to it.
    await eventually(() => seaweed.store.put('ready', Buffer.from('yes')), 60_000);
    return seaweed;
  }

  /** The settings with which a server uses it. */
  get env(): Record<string, string> {
    const { port } = this.door.address() as AddressInfo;
    const REMIT_S3_URL = `http://127.0.0.1:${port}/remit/under`;
    return { REMIT_S3_URL, REMIT_S3_ACCESS_KEY: 'tests', REMIT_S3_SECRET_KEY: this.secret };
  }

  get store(): ObjectStore {
    const store = ObjectStore.of(new Config(this.env).settings);
    if (!store) throw new Error('The settings name no storage.');
    return store;
  }

  /** Until `reachable` is set again. */
  cut(): void {
    this.reachable = false;
    for (const socket of this.sockets) socket.destroy();
  }

  async stop(): Promise<void> {
    this.cut();
    this.door.close();
    if (this.child.kill('SIGKILL')) await once(this.child, 'exit');
    rmSync(this.folder, { recursive: true });
  }
}
