import { statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Logger } from '@nestjs/common';
import { Refusal } from '@remit/kernel';
import type { ObjectStore } from '@remit/platform';
import { Mutex } from 'async-mutex';
import { LRUCache } from 'lru-cache';
import type { SiteKeeper } from '../site.js';
import { Copies } from './copies.js';
import { BUCKET, homesIn, SEED } from './layout.js';
import { sendBucket, sendBuilds, sendCode, sendDatabases, sendHistory } from './passes.js';

const TICK_MS = 1000;
const PATIENCE_MS = 5000;
const COMPLAINT_MS = 60_000;
const CATCHING_UP_AT_ONCE = 4;

/** Keeps a copy of the apps' folder in the store. Each app and artifact has a home there, named by its id. */
export class Mirror {
  private readonly listings = new LRUCache<string, Copies>({ max: 1000, ttl: 600_000, updateAgeOnGet: true });
  private readonly turns = new Map<string, Mutex>();
  /** Productions that may be writing, each with the time at which its bucket was last sent. */
  private readonly awake = new Map<string, number>();
  /** Homes of which the store may lack anything. At the start that is all of them. */
  private readonly behind: Set<string>;
  /** Homes whose builds and backups may be older than the store's copy. Later ones are sent by `keep`. */
  private readonly unchecked: Set<string>;
  private readonly ticks = setInterval(() => this.tick(), TICK_MS).unref();
  private complainedAt = 0;

  /** @param mayWrite Throws if this disk is no longer the one that the store follows. */
  constructor(
    private readonly store: ObjectStore,
    private readonly prefix: string,
    private readonly folder: string,
    private readonly mayWrite: () => Promise<void>,
  ) {
    this.behind = new Set(homesIn(folder));
    this.unchecked = new Set(this.behind);
  }

  /** Resolves once the store has what the database is about to name. Refuses if it cannot. */
  keep(id: string, stopped = false): Promise<void> {
    return this.pass(id, async (copies) => {
      await sendCode(copies);
      if (id === SEED) return;
      await sendBuilds(copies);
      await sendDatabases(copies, stopped);
    });
  }

  /** A commit stands whatever the store does, so this waits only a while, and what is left is sent later. */
  async keepCode(id: string): Promise<void> {
    await Promise.race([this.pass(id, sendCode).catch(() => undefined), sleep(PATIENCE_MS, null, { ref: false })]);
  }

  keeperOf(id: string): SiteKeeper {
    return {
      keep: (stopped) => this.keep(id, stopped),
      woke: () => void this.awake.set(id, 0),
      slept: () => void (this.awake.delete(id) && this.catchUp(id)),
    };
  }

  /** Sends what is left, once every site has stopped. */
  async close(): Promise<void> {
    clearInterval(this.ticks);
    const last = Promise.all([...new Set([...this.behind, ...this.turns.keys()])].map((id) => this.catchUp(id)));
    await Promise.race([last, sleep(PATIENCE_MS, null, { ref: false })]);
  }

  private tick(): void {
    const idle = (id: string): boolean => !this.turns.has(id);
    const room = Math.max(0, CATCHING_UP_AT_ONCE - [...this.turns.keys()].filter((id) => !this.awake.has(id)).length);
    for (const id of [...this.behind].filter(idle).slice(0, room)) void this.catchUp(id);
    for (const id of [...this.awake.keys()].filter(idle)) void this.follow(id);
  }

  private async catchUp(id: string): Promise<void> {
    this.behind.delete(id);
    await this.pass(id, async (copies) => {
      await sendCode(copies);
      if (id === SEED) return;
      await sendHistory(copies, true);
      await sendBucket(copies);
      if (!this.unchecked.has(id)) return;
      await sendBuilds(copies);
      await sendDatabases(copies, false);
      this.unchecked.delete(id);
    }).catch(() => undefined);
  }

  private async follow(id: string): Promise<void> {
    await this.pass(id, async (copies) => {
      await sendHistory(copies, false);
      const changed = statSync(join(copies.folder, BUCKET, 'objects'), { throwIfNoEntry: false })?.mtimeMs ?? 0;
      const began = Date.now();
      // A file's time is coarser than the clock.
      if (changed < (this.awake.get(id) ?? 0) - 100) return;
      await sendBucket(copies);
      if (this.awake.has(id)) this.awake.set(id, began);
    }).catch(() => undefined);
  }

  private async pass(id: string, send: (copies: Copies) => Promise<void>): Promise<void> {
    const turn = this.turns.get(id) ?? new Mutex();
    this.turns.set(id, turn);
    try {
      await turn.runExclusive(async () => {
        await this.mayWrite();
        const copies =
          this.listings.get(id) ?? (await Copies.of(this.store, `${this.prefix}${id}/`, join(this.folder, id)));
        this.listings.set(id, copies);
        await send(copies);
      });
    } catch (error) {
      // A request that failed may have been carried out.
      this.listings.delete(id);
      this.behind.add(id);
      this.complain(id, error);
      throw new Refusal('unavailable', "The apps' storage cannot be written to, so nothing was changed.");
    } finally {
      if (!turn.isLocked()) this.turns.delete(id);
    }
  }

  private complain(id: string, error: unknown): void {
    if (Date.now() - this.complainedAt < COMPLAINT_MS) return;
    this.complainedAt = Date.now();
    Logger.error(`The copy of apps/${id} in the storage is behind. ${String(error)}`, undefined, 'Hosting');
  }
}
