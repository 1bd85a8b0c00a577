import { Injectable } from '@nestjs/common';
import { Database } from '@remit/database';
import { LRUCache } from 'lru-cache';

export interface Route {
  readonly workspaceId: string;
  readonly appId: string;
  /** The app's id for production, and the branch's for a preview. */
  readonly id: string;
  readonly name: string;
  readonly public: boolean;
}

/** Which site has which host. A change made here holds at once, and one made on another replica within a second. */
@Injectable()
export class Routes {
  private readonly known = new LRUCache<string, Promise<Route | undefined>>({ max: 10_000, ttl: 1000 });

  constructor(private readonly database: Database) {}

  at(label: string): Promise<Route | undefined> {
    const known = this.known.get(label);
    if (known) return known;
    const found = this.database.instance<Route>('SELECT * FROM site_at($1)', [label]).then(([route]) => route);
    this.known.set(label, found);
    const drop = (): boolean => this.known.delete(label);
    found.then((route) => route ?? drop(), drop);
    return found;
  }

  forget(): void {
    this.known.clear();
  }
}
