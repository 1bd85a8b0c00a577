import { Injectable, type BeforeApplicationShutdown } from '@nestjs/common';
import { Database } from '@remit/database';
import { newId } from '@remit/kernel';
import { Background, Execs } from '@remit/pipeline';
import { Config } from '@remit/platform';
import { Mutex } from 'async-mutex';
import { Books } from '../ledger/books.js';
import { today, type MeterName, type Use } from './use.js';

export interface User {
  readonly workspaceId: string;
  readonly app?: string | null;
  readonly branch?: string | null;
}

interface Posting {
  readonly key: string;
  readonly workspaceId: string;
  readonly uses: readonly Use[];
}

/** Counts the uses that leave no audit row. They gather in memory, and are posted at intervals and at shutdown. */
@Injectable()
export class Meter implements BeforeApplicationShutdown {
  private readonly counted = new Map<string, Map<string, Use>>();
  /** A posting keeps its key until it is known to have committed, so trying it again cannot count it twice. */
  private readonly unposted = new Set<Posting>();
  private readonly posting = new Mutex();

  constructor(
    config: Config,
    background: Background,
    execs: Execs,
    private readonly database: Database,
    private readonly books: Books,
  ) {
    background.assign(config.settings.REMIT_METER_SECONDS * 1000, () => this.post());
    execs.afterSandbox(({ workspaceId, concerns: { app, branch } }, ms) => {
      this.count({ workspaceId, app, branch }, 'sandbox_seconds', Math.ceil(ms / 1000));
      // What fails here stays for the next turn.
      this.post().catch(() => undefined);
    });
  }

  count({ workspaceId, app = null, branch = null }: User, meter: MeterName, quantity = 1): void {
    const uses = this.counted.get(workspaceId) ?? new Map<string, Use>();
    const day = today();
    const key = `${day}\n${meter}\n${app ?? ''}\n${branch ?? ''}`;
    uses.set(key, { day, meter, app, branch, quantity: quantity + (uses.get(key)?.quantity ?? 0) });
    this.counted.set(workspaceId, uses);
  }

  beforeApplicationShutdown(): Promise<void> {
    // The database may have gone first, and must not keep the process from ending.
    return this.post().catch(() => undefined);
  }

  private post(): Promise<void> {
    return this.posting.runExclusive(async () => {
      for (const [workspaceId, uses] of this.counted) {
        this.unposted.add({ key: newId(), workspaceId, uses: [...uses.values()] });
      }
      this.counted.clear();
      for (const posting of this.unposted) {
        await this.database.transaction(posting.workspaceId, (tx) => this.books.charge(tx, posting.key, posting.uses));
        this.unposted.delete(posting);
      }
    });
  }
}
