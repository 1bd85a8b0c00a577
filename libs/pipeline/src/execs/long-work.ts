import { Injectable } from '@nestjs/common';
import { busy, Database, type Transaction } from '@remit/database';
import type { Reply } from '@remit/kernel';
import { AlreadyEnded, Execs } from './execs.js';

const REPORT_MS = 250;

/** Each holds one of the few connections that write, for as long as it takes. */
const AT_ONCE = 2;

/** Rolls back a call that may outlast its client's patience, so that it is made again as an exec. */
export class Postponed extends Error {}

export interface Pace {
  /** Says that the work will be long. */
  begin(): void;
  /** Reports how far it is. Throws once the exec has been cancelled. */
  advance(fraction: number): void;
}

const paces = new WeakMap<Transaction, Pace>();

/** The pace of the exec that a transaction is the work of, if it is. */
export const paceOf = (tx: Transaction): Pace | undefined => paces.get(tx);

/** Runs a transaction as an exec: it reports progress, can be cancelled until its last moment, and ends the exec. */
@Injectable()
export class LongWork {
  private readonly long = new Set<Transaction>();

  constructor(
    private readonly database: Database,
    private readonly execs: Execs,
  ) {}

  async run(tx: Transaction, id: string, work: () => Promise<Reply>): Promise<Reply> {
    // The row itself stays free, so that progress and a cancellation can be written to it meanwhile.
    tx.lock(`exec ${id}`);
    if ((await this.execs.find(tx, id))?.endedAt) throw new AlreadyEnded();
    paces.set(tx, this.paceFor(tx, id));
    try {
      const reply = await work();
      await this.execs.claim(tx, id);
      this.execs.end(tx, id, reply);
      return reply;
    } finally {
      this.long.delete(tx);
    }
  }

  private paceFor(tx: Transaction, id: string): Pace {
    const { workspace } = tx;
    const state = { due: 0, cancelled: false };
    const report = (fraction: number): Promise<void> =>
      this.database.transaction(workspace, async (beside) => {
        await this.execs.claim(beside, id);
        this.execs.advance(beside, id, fraction);
      });
    return {
      begin: () => {
        if (!this.long.has(tx) && this.long.size >= AT_ONCE) throw busy();
        this.long.add(tx);
      },
      advance: (fraction) => {
        if (state.cancelled) throw new AlreadyEnded();
        if (Date.now() < state.due) return;
        state.due = Infinity;
        void report(fraction)
          .catch((error: unknown) => (state.cancelled = error instanceof AlreadyEnded))
          .finally(() => (state.due = Date.now() + REPORT_MS));
      },
    };
  }
}
