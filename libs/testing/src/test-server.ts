import { execFile, spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { createServer, type AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { PACKAGE_ROOT } from '@remit/platform';
import { Pool, type ClientConfig, type QueryResultRow } from 'pg';
import { eventually } from './eventually.js';

export const PRODUCT = join(PACKAGE_ROOT, 'dist/apps/server/src/main.js');
const WITH_FIXTURES = join(PACKAGE_ROOT, 'dist/test/fixtures/main.js');

export interface ServerOptions {
  readonly env?: Readonly<Record<string, string>>;
  readonly port?: number;
  /** Start the very program that users run. Otherwise it also runs commands in-process, which saves a second each. */
  readonly product?: boolean;
}

export async function freePort(): Promise<number> {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address() as AddressInfo;
  await promisify(probe.close.bind(probe))();
  return port;
}

/** The built server as a process of its own, with its own data directory and embedded PostgreSQL. */
export class TestServer {
  output = '';
  readonly origin: string;
  readonly env: NodeJS.ProcessEnv;
  private child: ChildProcess | undefined;
  private requests = 0;
  private superuser: Pool | undefined;

  private constructor(
    readonly dataDir: string,
    port: number,
    private readonly options: ServerOptions,
  ) {
    this.origin = `http://localhost:${port}`;
    const { PATH, HOME } = process.env;
    const NODE_COMPILE_CACHE = join(PACKAGE_ROOT, '.cache/compiled');
    this.env = { PATH, HOME, NODE_COMPILE_CACHE, PORT: String(port), REMIT_DATA_DIR: dataDir, ...options.env };
  }

  /** With an empty data directory, until `boot`. */
  static async unstarted(options: ServerOptions = {}): Promise<TestServer> {
    return new TestServer(mkdtempSync(join(tmpdir(), 'remit-test-')), options.port ?? (await freePort()), options);
  }

  static async start(options: ServerOptions = {}): Promise<TestServer> {
    const server = await TestServer.unstarted(options);
    await server.boot();
    return server;
  }

  /** Another process on this one's database, with no apps of its own. */
  replica(env: Readonly<Record<string, string>> = {}): Promise<TestServer> {
    const shared = { ...this.options.env, REMIT_DATA_DIR: this.dataDir, REMIT_ROLES: 'api,worker' };
    return TestServer.start({ product: this.options.product, env: { ...shared, ...env } });
  }

  get pid(): number | undefined {
    return this.child?.pid;
  }

  get running(): boolean {
    return this.child?.exitCode === null && this.child.signalCode === null;
  }

  async boot(): Promise<void> {
    const args = this.options.product ? [PRODUCT, 'start'] : [WITH_FIXTURES];
    const child = spawn(process.execPath, args, { env: this.env, stdio: ['ignore', 'pipe', 'pipe', 'ipc'] });
    this.child = child.setMaxListeners(0);
    this.output = '';
    for (const stream of [child.stdout, child.stderr]) stream?.on('data', (chunk) => (this.output += String(chunk)));
    await eventually(() => /^Remit is /m.test(this.output) || child.exitCode !== null, 90_000);
    if (child.exitCode !== null) throw new Error(`The server did not start:\n${this.output}`);
  }

  /** Ends the process and keeps its data. Returns its exit code. */
  async halt(signal: NodeJS.Signals = 'SIGINT'): Promise<number | null> {
    const { child, superuser } = this;
    this.superuser = undefined;
    await superuser?.end();
    if (child && this.running) {
      child.kill(signal);
      await once(child, 'exit');
    }
    return child?.exitCode ?? null;
  }

  async stop(): Promise<void> {
    await this.halt();
    rmSync(this.dataDir, { recursive: true, force: true });
  }

  /** Runs a `remit` command and returns what it prints. */
  async remit<Result = Record<string, string>>(...args: string[]): Promise<Result> {
    if (!this.options.product) return this.ask({ command: args });
    const { stdout } = await promisify(execFile)(process.execPath, [PRODUCT, ...args, '--json'], { env: this.env });
    return JSON.parse(stdout) as Result;
  }

  /** Breaks one of the server's guards on purpose, or with null mends it. See test/fixtures/sabotage.ts. */
  async sabotage(name: string | null): Promise<void> {
    await this.ask({ sabotage: name });
  }

  /** How to reach the embedded database directly, as its superuser or as the application's role. */
  databaseAs(user: 'remit' | 'remit_app' = 'remit'): ClientConfig {
    return { host: join(this.env.REMIT_DATA_DIR ?? this.dataDir, 'postgres'), port: 5432, user, database: 'postgres' };
  }

  async sql<Row extends QueryResultRow>(text: string, values: unknown[] = []): Promise<Row[]> {
    // Tests stop the database on purpose. The pool then drops its connections, and opens others.
    this.superuser ??= new Pool({ ...this.databaseAs(), options: '-c jit=off' }).on('error', () => undefined);
    return (await this.superuser.query<Row>(text, values)).rows;
  }

  private ask<Result>(request: object): Promise<Result> {
    const id = ++this.requests;
    return new Promise((resolve, reject) => {
      const listener = (answer: { id: number; result: Result; error?: string }): void => {
        if (answer.id !== id) return;
        this.child?.off('message', listener);
        if (answer.error === undefined) resolve(answer.result);
        else reject(new Error(answer.error));
      };
      this.child?.on('message', listener).send({ id, ...request });
    });
  }
}
