import { EventEmitter } from 'node:events';

export class Tally extends Map<string, number> {
  add(name: string): void {
    this.set(name, (this.get(name) ?? 0) + 1);
  }

  override toString(): string {
    return [...this].map(([name, count]) => `${count} ${name}`).join(', ') || 'none';
  }
}

export interface Versioned {
  readonly id: string;
  readonly version: number;
}

export interface Acknowledged {
  readonly tool: string;
  readonly correlationId: string;
  /** The versions that the answer said were made. */
  readonly made: readonly Versioned[];
}

export interface Entry extends Versioned {
  /** `<call>/<place>/<count>`: which call made it, and how many records that call made. */
  readonly mark: string;
  readonly note: string | null;
}

/** What the clients were told, and what people decided. The checks hold the stored state against it. */
export class Journal extends EventEmitter<{ promoting: [] }> {
  readonly acknowledged: Acknowledged[] = [];
  /** Each record as it should be now, by its mark. */
  readonly entries = new Map<string, Entry>();
  /** The ids of records whose archiving, and the names of proposals and branches, that a person allowed. */
  readonly allowed = new Set<string>();
  /** The branches that were promoted, in order, each with the commit that was previewed. */
  readonly promoted: { branch: string; commit: string }[] = [];
  /** Rows put into the app's own database. SQL that was interrupted may have applied, and is never repeated. */
  readonly appRows = new Map<string, 'acknowledged' | 'in doubt'>();
  readonly decisions = new Tally();
  readonly retries = new Tally();
  /** Whatever no kill explains: a process that ended by itself, `internal`, or a call that never came through. */
  readonly surprises: string[] = [];
}
