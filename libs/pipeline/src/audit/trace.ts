import { NO_WORKSPACE, type Author } from '@remit/database';
import type { Caller, Seat } from '@remit/identity';
import { newId, type Effect, type Permission } from '@remit/kernel';
import type { CataloguedTool } from '../catalogue/catalogued-tool.js';

/**
 * `standing`: the tool is at allow. `confirmed`: a person allowed the held call. `approved`: a steward approved the
 * proposal. `console`: a person did it. `operator`: a `remit` command did.
 */
export const AUTHORIZATIONS = ['standing', 'confirmed', 'approved', 'console', 'operator'] as const;
export type Authorization = (typeof AUTHORIZATIONS)[number];

export const OUTCOMES = ['done', 'held', 'running', 'dry_run', 'replayed', 'refused'] as const;
export type Outcome = (typeof OUTCOMES)[number];

/** The things that a call was about, by name. */
export interface Concerns {
  readonly object?: string;
  /** The limits on what the caller saw of the object. It guards a stored result, and is not in the audit row. */
  readonly limits?: string;
  readonly app?: string;
  readonly branch?: string;
}

/** Stands in the audit trail for a tool name that is not in the catalogue, and so is only the caller's text. */
export const NO_SUCH_TOOL = '(unknown)';

/** A call that goes on later: when a person answers it, or when its exec runs. */
export interface Deferred {
  readonly workspaceId: string;
  readonly correlationId: string;
  readonly personId: string;
  readonly grantId: string | null;
  readonly nested: boolean;
  readonly tool: string;
  readonly concerns: Concerns;
}

/** The workspace that a request's header names, or that its grant implies. */
export const seatImplied = ({ grant, seats }: Caller, slug?: string): Seat | undefined =>
  grant && seats.length === 1 ? seats[0] : seats.find(({ workspace }) => workspace.slug === slug);

/** A call's audit row in the making. It has no place for an argument or a result. */
export class Trace implements Author {
  correlationId = newId();
  workspaceId = NO_WORKSPACE;
  tool = NO_SUCH_TOOL;
  version: number | null = null;
  permission: Permission | null = null;
  effect: Effect | null = null;
  authorized: Authorization | null = null;
  approvalId: string | null = null;
  nested = false;
  affected = 0;
  concerns: Concerns = {};

  constructor(
    readonly personId: string | null,
    readonly grantId: string | null,
  ) {}

  /** Until the call's workspace is known, its row belongs to the one that it named or that its grant implies. */
  static of(caller: Caller, slug?: string): Trace {
    const { person, grant, nested = false } = caller;
    const trace = new Trace(person.id, grant?.id ?? null);
    trace.workspaceId = seatImplied(caller, slug)?.workspace.id ?? NO_WORKSPACE;
    trace.nested = nested;
    return trace;
  }

  /** A further row for an earlier call, under the same correlation id. */
  static resuming(call: Deferred, approvalId: string | null, tool: CataloguedTool | undefined): Trace {
    const { workspaceId, correlationId, concerns, nested } = call;
    const trace = new Trace(call.personId, call.grantId);
    Object.assign(trace, { workspaceId, correlationId, concerns, nested, approvalId, tool: call.tool });
    if (tool) trace.calls(tool);
    return trace;
  }

  calls({ name, version, spec }: CataloguedTool): void {
    this.tool = name;
    this.version = version;
    this.permission = spec.permission;
    this.effect = spec.effect;
  }
}
