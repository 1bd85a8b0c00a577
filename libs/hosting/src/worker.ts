import { rmSync, writeFileSync } from 'node:fs';
import type { FileHandle } from 'node:fs/promises';
import type { RequestListener } from 'node:http';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { openWayOut } from '@remit/egress';
import { clip, Refusal } from '@remit/kernel';
import { Confined, handOver, pathOf, pin, sharedFolder, type Programs } from '@remit/sandbox';
import type { Pool } from 'undici';
import type { Bundle, Migration } from './bundle.js';
import type { LogEntry, SiteLog } from './site-log.js';
import { workerConfig } from './worker-config.js';

const WATCH_MS = 500;
const LIMITS = { stallSeconds: 10, migrationMs: 60_000, memoryMb: 512, databaseMb: 10_240, outputBytes: 2 ** 21 };
const HALTED = 'Remit stopped the app, because';
const SCHEDULE_MINUTES = 15;
const RESULT_BYTES = 8 * 2 ** 20;

/** All that an app has of the world, besides its database and bucket. */
export interface Surroundings {
  /** Text on its `env`. */
  readonly bindings: Readonly<Record<string, string>>;
  /** Answers each request that it makes. */
  readonly outbound: RequestListener;
  /** In place of the usual limits on its memory, half of which is heap, and on how long it may keep its thread. */
  readonly memoryMb?: number;
  readonly stallSeconds?: number;
}

export interface WorkerPlace extends Surroundings {
  readonly programs: Programs;
  /** The site's folder. */
  readonly folder: string;
  readonly bundle: Bundle;
  /** The folder of the database. */
  readonly data: string;
  readonly log: SiteLog;
}

export interface SqlResult {
  readonly columns: string[];
  readonly rows: unknown[][];
  readonly changes: number;
}

type D1Answer = { error: string } | { results: Omit<SqlResult, 'changes'>; meta: { changes: number } }[];

/** One confined workerd, under a watchdog. */
export class Worker {
  /** Requests to the app. */
  app!: Pool;
  /** Requests to Remit's own Worker beside it. */
  control!: Pool;
  /** Resolves once the process has gone and all that it used is closed. */
  readonly ended: Promise<void>;
  alive = true;
  private readonly process: Confined;
  private readonly closers: (() => Promise<void>)[] = [];
  private readonly lastErrors: string[] = [];
  private readonly listening: Promise<boolean>;
  private readonly memoryMb: number;
  private readonly stallMs: number;
  private patienceMs: number;
  private silentMs = 0;
  private printed = 0;

  private constructor(private readonly place: WorkerPlace) {
    const { programs, folder, bundle, data } = place;
    this.memoryMb = place.memoryMb ?? LIMITS.memoryMb;
    this.patienceMs = this.stallMs = (place.stallSeconds ?? LIMITS.stallSeconds) * 1000;
    const [sockets, config] = [sharedFolder(join(folder, 'sockets')), join(folder, 'out/config.capnp')];
    for (const name of ['app', 'control']) rmSync(join(sockets, name), { force: true, recursive: true });
    writeFileSync(config, workerConfig(bundle.hasAssets, place.bindings, this.memoryMb >> 1));
    handOver(config);
    this.process = new Confined(programs, {
      command: ['workerd', 'serve', '/out/config.capnp', '--experimental', '--verbose', '--control-fd=1'],
      mounts: [
        { from: bundle.folder, to: '/bundle' },
        { from: join(folder, 'out'), to: '/out' },
        { from: sharedFolder(data), to: '/data/d1', writable: true },
        { from: sharedFolder(join(folder, 'bucket')), to: '/data/bucket', writable: true },
        { from: sockets, to: '/sockets', writable: true },
      ],
      fileMb: LIMITS.databaseMb,
    });
    const watchdog = setInterval(() => this.watch(), WATCH_MS);
    this.listening = new Promise((resolve) => {
      for (const input of [this.process.stdout, this.process.stderr]) {
        input.on('data', ({ length }: Buffer) => {
          if ((this.printed += length) > LIMITS.outputBytes) this.halt('it flooded the log');
        });
        createInterface({ input }).on('line', (line) => {
          if (!line.startsWith('{"event":"listen"')) this.record(line);
          else if (line.includes('"control"')) resolve(true);
        });
      }
      void this.process.exited.then(() => resolve(false));
    });
    this.ended = this.process.exited.then(async () => {
      this.alive = false;
      clearInterval(watchdog);
      await Promise.allSettled(this.closers.splice(0).map((close) => close()));
    });
  }

  static async start(place: WorkerPlace): Promise<Worker> {
    const closeWayOut = await openWayOut(join(place.folder, 'out'), place.outbound);
    const worker = new Worker(place);
    worker.closers.push(closeWayOut);
    try {
      const [{ Pool }, listening] = await Promise.all([import('undici'), worker.listening]);
      if (!listening) throw new Refusal('build_failed', `The app does not start:\n${worker.lastErrors.join('\n')}`);
      const poolAt = (socket: FileHandle): Pool => {
        // Shorter than workerd keeps an idle connection, so that no request meets one as it closes.
        const pool = new Pool('http://site', { socketPath: pathOf(socket), keepAliveTimeout: 2000, bodyTimeout: 0 });
        worker.closers.push(() => pool.destroy().finally(() => socket.close()));
        return pool;
      };
      worker.app = poolAt(await pin(join(place.folder, 'sockets/app'), 'isSocket'));
      worker.control = poolAt(await pin(join(place.folder, 'sockets/control'), 'isSocket'));
      void worker.keepAsking();
      return worker;
    } catch (error) {
      await worker.stop();
      throw error;
    }
  }

  /** Runs statements in one transaction, and returns the result of the last. */
  async sql(...statements: { sql: string; params?: string[] }[]): Promise<SqlResult> {
    const answer = await this.control
      .request({ method: 'POST', path: '/query?resultsFormat=ROWS_AND_COLUMNS', body: JSON.stringify(statements) })
      .then(({ body }) => readUpTo(body, RESULT_BYTES))
      .catch(() => {
        throw new Refusal('too_large', `The app was stopped while the SQL ran. ${this.lastErrors.at(-1) ?? ''}`);
      });
    if (answer.cut) throw new Refusal('too_large', 'The SQL ran, and its result is over 8 MB. Add a LIMIT.');
    const said = JSON.parse(answer.content.toString()) as D1Answer;
    if ('error' in said) throw new Refusal('invalid', `The SQL failed, and nothing was applied: ${said.error}`);
    const last = said.at(-1);
    return { columns: [], rows: [], ...last?.results, changes: last?.meta.changes ?? 0 };
  }

  /** Applies those of the bundle's migrations that the database lacks, each whole or not at all. Returns their names. */
  async migrate(): Promise<string[]> {
    // The table is wrangler's, so that the database can move to Cloudflare.
    const { rows } = await this.sql({
      sql: `CREATE TABLE IF NOT EXISTS d1_migrations (
              id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT UNIQUE, applied_at TIMESTAMP NOT NULL DEFAULT CURRENT_TIMESTAMP);
            SELECT name FROM d1_migrations`,
    });
    const pending = (await this.place.bundle.migrations()).filter(({ name }) => !rows.flat().includes(name));
    this.patienceMs = LIMITS.migrationMs;
    for (const migration of pending) await this.apply(migration);
    [this.patienceMs, this.silentMs] = [this.stallMs, 0];
    return pending.map(({ name }) => name);
  }

  /** Calls the app's `scheduled` handler. Returns whether that ended without an error. */
  async scheduled(name: string, at: Date): Promise<boolean> {
    const query = { name, at: at.toISOString() };
    const outcome = await this.control
      .request({ method: 'POST', path: '/scheduled', query, headersTimeout: SCHEDULE_MINUTES * 60_000 })
      .then(({ body }) => body.text())
      .catch(() => {
        const why = this.lastErrors.findLast((line) => line.startsWith(HALTED));
        throw new Refusal(
          'unavailable',
          why ?? `The app was restarted, or the run took over ${SCHEDULE_MINUTES} minutes.`,
        );
      });
    // What it printed last comes by another pipe than the answer.
    await sleep(10);
    return outcome === 'ok';
  }

  /** SQLite needs no warning, and the site has let its requests finish. */
  async stop(): Promise<void> {
    this.alive = false;
    await this.process.kill();
    await this.ended;
  }

  private async apply({ name, sql }: Migration): Promise<void> {
    await this.sql({ sql }, { sql: 'INSERT INTO d1_migrations (name) VALUES (?)', params: [name] }).catch(
      (error: unknown) => {
        throw error instanceof Refusal ? new Refusal('build_failed', `Migration ${name}: ${error.message}`) : error;
      },
    );
  }

  /** workerd has one thread, so it answers here only while the app's code lets go of it. */
  private async keepAsking(): Promise<void> {
    while (this.alive) {
      const answered = await this.control.request({ method: 'GET', path: '/alive' }).catch(() => undefined);
      await answered?.body.dump();
      if (answered) this.silentMs = 0;
      await new Promise((resolve) => setTimeout(resolve, 4 * WATCH_MS).unref());
    }
  }

  private watch(): void {
    this.printed = 0;
    if ((this.silentMs += WATCH_MS) > this.patienceMs) this.halt(`it was stuck for ${this.patienceMs / 1000} s`);
    if (this.process.memoryMb() > this.memoryMb) this.halt(`it used more than ${this.memoryMb} MB of memory`);
  }

  private halt(why: string): void {
    if (!this.alive) return;
    this.record(`${HALTED} ${why}.`);
    void this.stop();
  }

  private record(line: string): void {
    const entry = entryIn(line);
    if (!this.alive || !entry) return;
    const { kind, message } = entry;
    this.place.log.add(kind, message);
    if (kind === 'error' && this.lastErrors.push(clip(message, 2000)) > 20) this.lastErrors.shift();
  }
}

/**
 * What workerd says before its log is set up is plain text. It reports an app's uncaught error up to three times, and
 * the one that is kept is in its verbose output: only that has the stack, and covers `scheduled`.
 */
function entryIn(line: string): Omit<LogEntry, 'at'> | undefined {
  try {
    const { level, message, source } = JSON.parse(line) as Record<string, unknown>;
    if (source !== undefined && /^Uncaught exception: .* remote\.jsg\./.test(String(message))) return undefined;
    if (level !== 'info' || source === undefined) {
      const failed = level === 'error' || (source !== undefined && String(message).startsWith('Terminating Worker'));
      return { kind: failed ? 'error' : 'console', message: String(message) };
    }
    const stack = /^uncaught exception; source = .*?; stack = (.*)$/s.exec(String(message))?.[1];
    return stack === undefined ? undefined : { kind: 'error', message: `Uncaught ${stack}` };
  } catch {
    return { kind: 'error', message: line };
  }
}

export async function readUpTo(body: AsyncIterable<Buffer>, bytes: number): Promise<{ content: Buffer; cut: boolean }> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of body) {
    chunks.push(chunk);
    if ((size += chunk.length) > bytes) break;
  }
  return { content: Buffer.concat(chunks).subarray(0, bytes), cut: size > bytes };
}
