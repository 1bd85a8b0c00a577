import { Injectable } from '@nestjs/common';
import type { Call } from '@remit/pipeline';

type Counter = (call: Call) => Promise<number>;

/** Other families register here what they keep in a workspace, so that this one need not know them. */
@Injectable()
export class WorkspaceParts {
  private readonly counters = new Map<string, Counter>();
  private readonly endings: ((call: Call) => Promise<void>)[] = [];

  /** @param count How many such things the caller can see. */
  register(things: string, count: Counter): void {
    this.counters.set(things, count);
  }

  /** @param end Ends the family's things as part of the call that archives the workspace. */
  onArchive(end: (call: Call) => Promise<void>): void {
    this.endings.push(end);
  }

  async archive(call: Call): Promise<void> {
    for (const end of this.endings) await end(call);
  }

  async counts(call: Call): Promise<Record<string, number>> {
    const counts = [...this.counters].map(async ([things, count]) => [things, await count(call)] as const);
    return Object.fromEntries(await Promise.all(counts));
  }
}
