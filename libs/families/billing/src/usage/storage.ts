import { Injectable } from '@nestjs/common';
import { Database, type Session } from '@remit/database';
import { Background } from '@remit/pipeline';
import { Books } from '../ledger/books.js';
import { today, type Use } from './use.js';

const HOUR_MS = 3_600_000;

export interface Stored {
  readonly app?: string;
  readonly megabytes: number;
}

/** Meters what a workspace keeps, once a day. Each family says what its own part takes. */
@Injectable()
export class Storage {
  constructor(
    private readonly database: Database,
    private readonly background: Background,
    private readonly books: Books,
  ) {}

  register(part: string, measure: (db: Session) => Promise<readonly Stored[]>): void {
    this.background.assign(HOUR_MS, async () => {
      const day = today();
      const key = `storage of ${part} on ${day}`;
      const due = await this.database.instance<{ id: string }>('SELECT workspaces_without_posting($1) AS id', [key]);
      for (const { id } of due) {
        const uses = (await measure(this.database.reader(id)))
          .filter(({ megabytes }) => megabytes > 0)
          .map(({ app = null, megabytes }): Use => ({
            day,
            meter: 'storage',
            app,
            branch: null,
            quantity: Math.ceil(megabytes),
          }));
        if (uses.length > 0) await this.database.transaction(id, (tx) => this.books.charge(tx, key, uses));
      }
    });
  }
}
