import { Injectable } from '@nestjs/common';
import { Authenticator, type Caller, type Seat } from '@remit/identity';
import { Refusal, type Reply } from '@remit/kernel';
import { Audit } from './audit/audit.js';
import { Trace } from './audit/trace.js';
import { Gateway } from './gateway.js';
import type { CallRequest, Patience } from './request.js';

/** On whose authority, and where, work goes on. It can be stored, and proves nothing until it is looked up. */
export interface Origin {
  readonly workspaceId: string;
  readonly personId: string;
  readonly grantId: string | null;
}

interface Standing {
  readonly caller: Caller;
  readonly seat: Seat;
}

export const originOf = ({ caller, seat }: Standing): Origin => ({
  workspaceId: seat.workspace.id,
  personId: caller.person.id,
  grantId: caller.grant?.id ?? null,
});

/** The authority that an origin has now. */
export async function standingOf(authenticator: Authenticator, origin: Origin, nested: boolean): Promise<Standing> {
  const caller = await authenticator.again(origin.personId, origin.grantId, nested);
  const seat = caller?.seats.find(({ workspace }) => workspace.id === origin.workspaceId);
  if (caller && seat) return { caller, seat };
  throw new Refusal('forbidden', 'The grant or membership behind this call has ended.');
}

const UNTIL_HELD: Patience = { heldMs: 0, execMs: 45_000 };

/**
 * The calls that a workflow, script or app makes. Each is governed as a token's call is, also when a click started
 * the work: the click confirmed the outer call, and not the steps that an agent wrote behind it.
 */
@Injectable()
export class NestedCalls {
  constructor(
    private readonly authenticator: Authenticator,
    private readonly gateway: Gateway,
    private readonly audit: Audit,
  ) {}

  /** Makes and audits one call, in a transaction of its own. So call it outside any other. */
  async call(
    origin: Origin,
    request: Pick<CallRequest, 'tool' | 'params' | 'idempotencyKey' | 'correlationId'>,
    patience = UNTIL_HELD,
  ): Promise<Reply | Refusal> {
    const { workspaceId, personId, grantId } = origin;
    const { tool, params, idempotencyKey, correlationId } = request;
    try {
      const { caller, seat } = await standingOf(this.authenticator, origin, true);
      return await this.gateway.call(
        { caller, tool, params, idempotencyKey, correlationId, workspace: seat.workspace.slug },
        patience,
      );
    } catch (error) {
      return this.audit.refused(Object.assign(new Trace(personId, grantId), { workspaceId }), error);
    }
  }
}
