import type { Subject, Written } from './version-store.js';

export type LedgerReader = (written: Written) => void;

/**
 * What the version store has seen in one transaction. It keeps no revision, since one call can write a million:
 * whoever needs them reads them as they pass.
 */
export class Ledger {
  count = 0;
  private readonly subjects = new Set<Subject>();
  private readers: readonly LedgerReader[] = [];

  /** @param outer The ledger of the work around a rehearsal, whose readers must not hear of it. */
  constructor(private readonly outer?: Ledger) {}

  push(...all: readonly Written[]): void {
    for (const written of all) {
      this.count += written.revisions.length;
      this.subjects.add(written.subject);
      for (const read of this.readers) read(written);
    }
  }

  some(test: (written: Pick<Written, 'subject'>) => boolean): boolean {
    return [...this.subjects].some((subject) => test({ subject })) || (this.outer?.some(test) ?? false);
  }

  /** Shows the reader all that the work writes. */
  async during<Result>(read: LedgerReader, work: () => Result | Promise<Result>): Promise<Result> {
    const { readers } = this;
    this.readers = [...readers, read];
    try {
      return await work();
    } finally {
      this.readers = readers;
    }
  }
}
