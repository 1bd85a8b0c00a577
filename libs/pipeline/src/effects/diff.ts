import { createHash } from 'node:crypto';
import { diffOf, type Written } from '@remit/database';
import { summarize, type Change } from '@remit/kernel';
import { stringify } from 'safe-stable-stringify';

/** How many changes of a diff are kept for people to read. */
export const SHOWN_CHANGES = 20_000;

/** A diff, folded as it is written. Its count, summary and hash cover every change, also those that are not kept. */
export class Diff {
  count = 0;
  readonly changes: Change[] = [];
  private readonly digest = createHash('sha256');
  private readonly alike = new Map<string, { first: Change; count: number }>();

  readonly add = (written: Written): void => {
    for (const change of diffOf([written])) {
      if (++this.count <= SHOWN_CHANGES) this.changes.push(change);
      this.digest.update(stringify(change));
      const key = `${change.action} ${change.kind} ${change.object ?? ''}`;
      const group = this.alike.get(key);
      if (group) group.count += 1;
      else this.alike.set(key, { first: change, count: 1 });
    }
  };

  get hash(): string {
    return this.digest.copy().digest('base64url');
  }

  get summary(): string {
    return summarize([...this.alike.values()].flatMap(({ first, count }) => Array<Change>(count).fill(first)));
  }
}
