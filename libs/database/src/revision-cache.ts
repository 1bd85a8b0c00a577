import { LRUCache } from 'lru-cache';
import type { Database } from './database.js';
import type { Session } from './session.js';
import { Transaction } from './transaction.js';

const CACHED_WORKSPACES = 2_000;

/**
 * Remembers something about a workspace's set-up, such as its levels. A trigger raises the workspace's revision with
 * each change, and every call learns the revision as it authenticates, so no replica ever acts on an outdated copy.
 */
export class RevisionCache<Value> {
  private readonly cached = new LRUCache<string, { revision: number; value: Promise<Value> }>({
    max: CACHED_WORKSPACES,
  });

  constructor(
    private readonly database: Database,
    private readonly load: (db: Session) => Promise<Value>,
  ) {}

  /** @param within The call's session. If it has changed the set-up itself, it gets its own uncommitted view. */
  get({ id, revision }: { id: string; revision: number }, within?: Session): Promise<Value> {
    if (within instanceof Transaction && within.written.some(({ subject }) => !subject.object)) {
      return this.load(within);
    }
    const known = this.cached.get(id);
    if (known && known.revision >= revision) return known.value;
    const value = this.load(this.database.reader(id));
    this.cached.set(id, { revision, value });
    value.catch(() => this.cached.delete(id));
    return value;
  }
}
