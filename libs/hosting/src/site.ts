import { existsSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Logger } from '@nestjs/common';
import { Refusal } from '@remit/kernel';
import { remove, type Programs } from '@remit/sandbox';
import { Mutex } from 'async-mutex';
import { Bundle } from './bundle.js';
import { copyDatabase, databaseBytes, snapshotDatabase } from './database-files.js';
import { History } from './history.js';
import { SiteLog } from './site-log.js';
import { Worker, type Surroundings } from './worker.js';

/** How long requests under way get to finish before a switch. */
const DRAIN_MS = 10_000;

/** What a site serves: the bundle of a commit, on the database in a folder of this name. */
export interface Release {
  readonly commit: string;
  readonly data: string;
}

/** Keeps a copy of a site's files elsewhere. */
export interface SiteKeeper {
  /** Resolves once its bundles and backups are there, and its live database too if it has `stopped`. */
  keep(stopped: boolean): Promise<void>;
  woke(): void;
  slept(): void;
}

export interface SiteOptions {
  readonly programs: Programs;
  readonly folder: string;
  readonly keepsHistory: boolean;
  readonly keeper?: SiteKeeper;
  readonly idleMs: number;
  /** Asked at each waking. Whoever keeps the answer decides, also after a crash, which release is live. */
  readonly current: () => Promise<Release | undefined>;
  /** Asked at each start. */
  readonly surroundings: (commit: string, log: SiteLog) => Promise<Surroundings>;
}

export interface Switch extends Release {
  /** The folder to copy the database from, once the site has stopped. */
  readonly copyOf?: string;
  /** Makes the release the current one. It is called once that has started and migrated. */
  readonly record: (migrated: string[]) => Promise<unknown>;
}

/** A production or a preview: woken by a request, stopped when idle, and switched while its requests wait. */
export class Site {
  readonly log: SiteLog;
  readonly history: History;
  private readonly turn = new Mutex();
  private worker: Worker | undefined;
  private chores: NodeJS.Timeout | undefined;
  private requests = 0;
  private connections = 0;
  private usedAt = 0;
  private closed = false;

  constructor(private readonly options: SiteOptions) {
    this.log = new SiteLog(options.folder);
    this.history = new History(options.programs, join(options.folder, 'history'));
  }

  get awake(): boolean {
    return this.worker?.alive ?? false;
  }

  bundle(commit: string): Bundle {
    return new Bundle(join(this.options.folder, 'bundles', commit));
  }

  dataFolder(data: string): string {
    return join(this.options.folder, 'data', data);
  }

  bytesOf(data: string): number {
    return databaseBytes(this.dataFolder(data));
  }

  /** Does something with the running app. A switch waits for it. */
  async use<Result>(work: (worker: Worker) => Promise<Result>): Promise<Result> {
    const enter = (worker: Worker): Worker => {
      this.requests += 1;
      return worker;
    };
    const worker =
      this.worker?.alive && !this.turn.isLocked()
        ? enter(this.worker)
        : await this.turn.runExclusive(async () => enter(await this.wake()));
    try {
      return await work(worker);
    } finally {
      this.requests -= 1;
      this.usedAt = Date.now();
    }
  }

  /** Keeps the site awake until the returned function is called, without holding up a switch. */
  keepAwake(): () => void {
    this.connections += 1;
    return () => (this.connections -= 1);
  }

  /** Two processes cannot share a database, so the old one stops first. If the new one fails, the old one wakes again. */
  async switchTo({ copyOf, record, ...release }: Switch): Promise<string[]> {
    // Going back to an earlier bundle adds no file.
    const keeper = existsSync(this.dataFolder(release.data)) ? undefined : this.options.keeper;
    await keeper?.keep(false);
    return this.turn.runExclusive(async () => {
      await this.drain();
      if (copyOf !== undefined) await copyDatabase(copyOf, this.dataFolder(release.data));
      let worker: Worker | undefined;
      let recording = false;
      try {
        worker = await this.start(release);
        const migrated = await worker.migrate();
        await keeper?.keep(true);
        recording = true;
        await record(migrated);
        await this.adopt(worker, release);
        return migrated;
      } catch (error) {
        await worker?.stop();
        // Otherwise the release may have been recorded, so its database has to stay.
        if (copyOf !== undefined && !recording) await remove(this.dataFolder(release.data));
        throw error;
      }
    });
  }

  /** Fills a new site with another's release, without starting it. */
  async fork(source: Site, from: Release, data: string): Promise<void> {
    await this.bundle(from.commit).copyFrom(source.bundle(from.commit));
    await copyDatabase(source.dataFolder(from.data), this.dataFolder(data));
    await this.history.cover(data, this.dataFolder(data));
  }

  /** Copies the live database into a data folder of its own, while requests go on. */
  async snapshot(live: Release, data: string): Promise<void> {
    await snapshotDatabase(this.options.programs, this.dataFolder(live.data), this.dataFolder(data));
  }

  /** Removes every bundle and database but this release's. */
  async keepOnly({ commit, data }: Release): Promise<void> {
    for (const [kind, kept] of Object.entries({ bundles: commit, data })) {
      const folder = join(this.options.folder, kind);
      for (const name of await readdir(folder)) if (name !== kept) await remove(join(folder, name));
    }
  }

  sleep(): Promise<void> {
    return this.turn.runExclusive(() => this.drain());
  }

  /** Stops it for good, at once. */
  async close(): Promise<void> {
    this.closed = true;
    await this.worker?.stop();
    await this.sleep();
  }

  private async wake(): Promise<Worker> {
    if (this.worker?.alive) return this.worker;
    await this.drain();
    const release = await this.options.current();
    if (!release) throw new Refusal('not_found', 'This branch has no preview yet. Make one with app_preview.');
    const worker = await this.start(release);
    await this.adopt(worker, release).catch(async (error: unknown) => {
      await worker.stop();
      throw error;
    });
    return worker;
  }

  private async start({ commit, data }: Release): Promise<Worker> {
    const [{ programs, folder, surroundings }, { log }] = [this.options, this];
    const around = await surroundings(commit, log);
    if (this.closed) throw new Refusal('unavailable', 'The app is no longer served here.');
    return Worker.start({ ...around, programs, folder, bundle: this.bundle(commit), data: this.dataFolder(data), log });
  }

  private async adopt(worker: Worker, { data }: Release): Promise<void> {
    const { keepsHistory, idleMs } = this.options;
    if (keepsHistory) await this.history.follow(data, this.dataFolder(data));
    [this.worker, this.usedAt] = [worker, Date.now()];
    this.options.keeper?.woke();
    const chore = (): void => {
      const idle = this.requests + this.connections === 0 && Date.now() - this.usedAt > idleMs;
      if (this.turn.isLocked() || !(idle || !worker.alive || this.history.overdue)) return;
      this.sleep().catch((error: unknown) => Logger.error(String(error), undefined, 'Hosting'));
    };
    this.chores = setInterval(chore, Math.min(idleMs, 5000));
  }

  private async drain(): Promise<void> {
    clearInterval(this.chores);
    const deadline = Date.now() + DRAIN_MS;
    while (this.requests > 0 && this.awake && Date.now() < deadline) await sleep(2);
    await this.worker?.stop();
    this.worker = undefined;
    await Promise.all([this.history.stop(), this.log.flush()]);
    this.options.keeper?.slept();
  }
}
