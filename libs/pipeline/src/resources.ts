import { Injectable } from '@nestjs/common';
import type { Meta } from '@remit/kernel';
import { Access, unknownTool } from './access.js';
import type { Concerns, Deferred } from './audit/trace.js';
import type { Call } from './call.js';
import { Catalogue } from './catalogue/catalogue.js';
import { metaOf } from './effects/replies.js';

type Guard = (name: string, call: Call) => Promise<unknown>;

/**
 * Each family says here how to check that a caller still reaches one of its things. The pipeline asks before it hands
 * out a stored result, since no handler runs then.
 */
@Injectable()
export class Resources {
  private readonly guards = new Map<keyof Concerns, Guard>();

  constructor(
    private readonly catalogue: Catalogue,
    private readonly access: Access,
  ) {}

  guard(kind: keyof Concerns, guard: Guard): void {
    this.guards.set(kind, guard);
  }

  /** Authorizes an earlier call again, for a caller who wants its result. Returns that call's meta. */
  async resume(earlier: Deferred, call: Call): Promise<Meta> {
    const tool = await this.catalogue.findIn(call.seat.workspace, earlier.tool);
    if (!tool) throw unknownTool(earlier.tool);
    await this.access.authorize(call.caller, call.seat, tool);
    await this.check(earlier.concerns, call);
    return metaOf({ tool, trace: earlier, seat: call.seat });
  }

  async check(concerns: Concerns, call: Call): Promise<void> {
    for (const [kind, guard] of this.guards) {
      const name = concerns[kind];
      if (name !== undefined) await guard(name, call);
    }
  }
}
