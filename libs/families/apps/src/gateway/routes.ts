import { Injectable } from '@nestjs/common';
import { Database } from '@remit/database';
import { Refusal } from '@remit/kernel';
import { LRUCache } from 'lru-cache';
import type { AppLimits } from '../app/app.entity.js';

export interface Route {
  readonly workspaceId: string;
  readonly appId: string;
  /** The app's id for production, and the branch's for a preview. */
  readonly id: string;
  readonly name: string;
  readonly branch: string | null;
  readonly public: boolean;
  readonly takenDown: boolean;
  readonly limits: AppLimits;
  /** True while its workspace is stopped for want of payment. */
  readonly stopped: boolean;
  /** True for an installed app that the directory no longer lists. */
  readonly unlisted: boolean;
}

const ROUTE = 'SELECT *, is_unlisted("workspaceId", "appId") AS unlisted FROM site_at($1)';

export const nothingHere = (): Refusal => new Refusal('not_found', 'Nothing is served at this address.');

/** Whatever would run a site's code asks here first. */
export function checkServed({ name, unlisted, takenDown }: Route): void {
  if (takenDown) throw new Refusal('taken_down', 'An operator has taken this app down.');
  if (unlisted) {
    throw new Refusal(
      'not_public',
      `${name} was installed from the directory, which no longer lists it. Its data is kept.`,
    );
  }
}

/** Which site has which host. A change made here holds at once, and one made on another replica within a second. */
@Injectable()
export class Routes {
  private readonly known = new LRUCache<string, Promise<Route | undefined>>({ max: 10_000, ttl: 1000 });

  constructor(private readonly database: Database) {}

  at(label: string): Promise<Route | undefined> {
    const known = this.known.get(label);
    if (known) return known;
    const found = this.database.instance<Route>(ROUTE, [label]).then(([route]) => route);
    this.known.set(label, found);
    const drop = (): boolean => this.known.delete(label);
    found.then((route) => route ?? drop(), drop);
    return found;
  }

  forget(): void {
    this.known.clear();
  }
}
