import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { Signals } from './signals.js';

/** Several times what a process needs to find the database again. */
const SETTLE_MS = 2_000;
const RETAKE_MS = 50;

interface Lease {
  /** True if the line that held it has dropped. */
  lost: boolean;
}

/**
 * Keeps a piece of work to one process. A lease is an advisory lock on the connection that listens for signals, so it
 * ends the moment that its process dies, and has no clock to run out while the process lives.
 */
@Injectable()
export class Leases {
  private readonly held = new Map<string, Lease>();
  private connectedAt = Infinity;

  constructor(private readonly signals: Signals) {
    signals.subscribe(({ topic }) => {
      if (topic !== 'missed') return;
      this.connectedAt = performance.now();
      for (const [name, lease] of this.held) void this.retake(name, lease);
    });
  }

  /** A database that restarts forgets every lease. Until this is true, a free one may yet be taken back. */
  get settled(): boolean {
    return performance.now() - this.connectedAt > SETTLE_MS;
  }

  /** Does the work, unless another process holds the lease. The caller sees to it that this process asks only once. */
  async holding<Result>(name: string, work: () => Promise<Result>): Promise<Result | undefined> {
    if (!(await this.lock(name))) return undefined;
    this.held.set(name, { lost: false });
    try {
      return await work();
    } finally {
      const lost = this.held.get(name)?.lost;
      this.held.delete(name);
      if (!lost) await this.unlock(name);
    }
  }

  /** Another process may have it for a moment, in which it finds that leases have not settled. */
  private async retake(name: string, lease: Lease): Promise<void> {
    const { connectedAt } = this;
    const wanted = (): boolean => this.held.get(name) === lease;
    lease.lost = true;
    while (wanted() && this.connectedAt === connectedAt) {
      if (await this.lock(name).catch(() => false)) {
        lease.lost = false;
        return wanted() ? undefined : this.unlock(name);
      }
      await sleep(RETAKE_MS);
    }
  }

  private async lock(name: string): Promise<boolean> {
    const sql = 'SELECT pg_try_advisory_lock(hashtextextended($1, 1)) AS taken';
    return (await this.signals.onLine<{ taken: boolean }>(sql, [name]))?.taken ?? false;
  }

  private async unlock(name: string): Promise<void> {
    // If the line has dropped, so has the lock.
    await this.signals.onLine('SELECT pg_advisory_unlock(hashtextextended($1, 1))', [name]).catch(() => undefined);
  }
}
