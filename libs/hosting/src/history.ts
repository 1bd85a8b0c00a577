import { existsSync, readdirSync, statSync, watch } from 'node:fs';
import { rename } from 'node:fs/promises';
import { join } from 'node:path';
import { Refusal } from '@remit/kernel';
import { remove, sharedFolder, type Programs } from '@remit/sandbox';
import { copyDatabase } from './database-files.js';
import { Litestream } from './litestream.js';
import { DATABASE_FILE } from './worker-config.js';

const HOUR_MS = 3_600_000;
const KEPT_MS = 30 * 24 * HOUR_MS;

/** Litestream runs only this long after a write, so an idle app does not pay for it. */
const LINGER_MS = 20_000;

interface Period {
  readonly name: string;
  readonly folder: string;
  readonly since: number;
  /** The name of the data folder that it follows. */
  readonly data: string;
}

/** Oldest first. */
export function periodsIn(folder: string): Period[] {
  return (existsSync(folder) ? readdirSync(folder).sort() : []).flatMap((name) => {
    const [, since, data] = /^(\d+)_(.+)$/.exec(name) ?? [];
    return data ? { name, folder: join(folder, name), since: Number(since), data } : [];
  });
}

/**
 * A production database's past, in periods. Each starts with an automatic backup, and goes on with what Litestream
 * records. A new one starts whenever the database's file is replaced, and when the last has grown old.
 */
export class History {
  private written = false;
  private unfollow: (() => Promise<void>) | undefined;

  constructor(
    private readonly programs: Programs,
    private readonly folder: string,
  ) {}

  /** True if the site should pause for a moment, so that a new period can start. */
  get overdue(): boolean {
    return this.written && this.isOld(periodsIn(this.folder).at(-1));
  }

  /** Makes sure that the latest period is this database's. Nothing may write to it meanwhile. */
  async cover(data: string, dataFolder: string): Promise<Period> {
    const latest = periodsIn(this.folder).at(-1);
    return latest?.data === data && !this.isOld(latest) ? latest : this.begin(data, dataFolder);
  }

  /** Rebuilds a lost database as it was last recorded, if it was, and starts a new period for it. */
  async resume(data: string, dataFolder: string): Promise<void> {
    const period = periodsIn(this.folder).findLast((each) => each.data === data);
    if (period) await this.restoreFrom(period, undefined, dataFolder);
    await this.begin(data, dataFolder);
  }

  /** Records the database's changes until `stop`. */
  async follow(data: string, dataFolder: string): Promise<void> {
    const litestream = this.litestreamOf(await this.cover(data, dataFolder));
    let stopRecording: (() => Promise<void>) | undefined;
    let stopped = Promise.resolve();
    let again = false;
    const rest = (): Promise<void> => {
      const stop = stopRecording;
      return stop ? (stopped = stop().then(() => void (stopRecording = undefined))) : stopped;
    };
    const linger = setTimeout(() => {
      again = false;
      void rest().then(() => again && this.unfollow && record());
    }, LINGER_MS);
    const record = (): void => {
      again = true;
      linger.refresh();
      stopRecording ??= litestream?.record(dataFolder, () => (stopRecording = undefined));
    };
    const journal = `${DATABASE_FILE}-wal`;
    const watcher = watch(dataFolder, (event, name) => {
      if (event !== 'change' || name !== journal) return;
      if (!this.written && !statSync(join(dataFolder, journal), { throwIfNoEntry: false })?.size) return;
      this.written = true;
      record();
    });
    this.unfollow = () => {
      watcher.close();
      clearTimeout(linger);
      return rest();
    };
  }

  async stop(): Promise<void> {
    const { unfollow } = this;
    [this.unfollow, this.written] = [undefined, false];
    await unfollow?.();
  }

  /** The moment that a restore to `at` would really go to. */
  nearest(at: Date): Date {
    if (at.getTime() > Date.now()) throw new Refusal('invalid', 'at is in the future. Give a moment that has passed.');
    if (at.getTime() < Date.now() - KEPT_MS) throw new Refusal('invalid', 'at is more than 30 days ago.');
    const period = this.periodAt(at);
    return this.litestreamOf(period) ? at : new Date(period.since);
  }

  /** Writes the database as it was at that moment into a new folder. */
  async restore(at: Date, to: string): Promise<void> {
    await this.restoreFrom(this.periodAt(at), at, to);
  }

  private async restoreFrom(period: Period, at: Date | undefined, to: string): Promise<void> {
    const litestream = this.litestreamOf(period);
    await remove(to);
    await (litestream?.reaches(at) ? litestream.restore(at, to) : copyDatabase(join(period.folder, 'base'), to));
  }

  private periodAt(at: Date): Period {
    const periods = periodsIn(this.folder);
    const period = periods.findLast(({ since }) => since <= at.getTime());
    if (period) return period;
    const first = new Date(periods[0]?.since ?? Date.now()).toISOString();
    throw new Refusal('invalid', `at is before the database's history, which starts at ${first}.`);
  }

  private async begin(data: string, dataFolder: string): Promise<Period> {
    const [periods, since, draft] = [periodsIn(this.folder), Date.now(), join(this.folder, 'draft')];
    await copyDatabase(dataFolder, join(draft, 'base'));
    if (this.programs.litestream) sharedFolder(join(draft, 'changes'));
    const name = `${since}_${data}`;
    await rename(draft, join(this.folder, name));
    const expired = periods.filter((_, index) => (periods[index + 1]?.since ?? since) < since - KEPT_MS);
    for (const { folder } of expired) await remove(folder);
    return { name, folder: join(this.folder, name), since, data };
  }

  private isOld(period: Period | undefined): boolean {
    if (!period) return true;
    return Date.now() - period.since > (this.litestreamOf(period) ? 7 * 24 * HOUR_MS : HOUR_MS);
  }

  private litestreamOf({ folder }: Period): Litestream | undefined {
    const [{ litestream }, changes] = [this.programs, join(folder, 'changes')];
    return litestream && existsSync(changes) ? new Litestream(this.programs, litestream, changes) : undefined;
  }
}
