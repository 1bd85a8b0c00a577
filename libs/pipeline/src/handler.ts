import type { Author, Written } from '@remit/database';
import type { Caller, Seat } from '@remit/identity';
import { Refusal, type Reply } from '@remit/kernel';
import type { Call } from './call.js';

/** Returned by a tool whose work lies outside the database. After the commit, its `perform` gets the payload. */
export class Outside<Payload extends object = object> {
  constructor(readonly payload: Payload) {}
}

/** Returned by a tool that stands for another call: the caller waits for that call, and gets its result. */
export class Awaiting {
  constructor(readonly reply: Reply) {}
}

/** A refusal whose cause a caller can explore: a dry run returns it, with its report, as a result. */
export class ReportedRefusal extends Refusal {
  constructor(
    { code, message }: Refusal,
    readonly report: object,
  ) {
    super(code, message);
  }
}

/** One call of a tool, by name. */
export interface ToolCall {
  readonly tool: string;
  readonly params: object;
}

export interface ProposalDraft {
  readonly calls: readonly ToolCall[];
  readonly reason?: string;
  readonly applyOnApproval: boolean;
  /** The earlier proposal that this one makes again. */
  readonly replaces?: string;
}

/** Returned by a propose tool: the calls to dry-run and store for a steward, and how to word the result. */
export class Proposed {
  constructor(
    readonly draft: ProposalDraft,
    readonly describe: (proposalId: string) => Promise<object>,
  ) {}
}

/** Thrown by `perform` to end its exec with `busy` or `unavailable`, which would otherwise have it tried again. */
export class GivenUp extends Refusal {}

/** Thrown where work needs the apps' files and this process does not have them. An exec then goes to the one that does. */
export class NotTheRunner extends Refusal {
  constructor() {
    super(
      'unavailable',
      'Apps live in the one process that has the role runner. Send this request there, or set REMIT_RUNNER_URL.',
    );
  }
}

export interface Performance {
  readonly execId: string;
  /** Whom to name in the versions that the work writes. */
  readonly author: Author;
  /** True if an earlier try began this work, and may have done some or all of it. */
  readonly repeated: boolean;
  readonly caller: Caller;
  readonly seat: Seat;
  /** Fires when the exec is cancelled. The work should then stop, and leave nothing half done. */
  readonly signal: AbortSignal;
  /** Reports how far the work is, from 0 to 1. */
  progress(fraction: number): Promise<void>;
}

type Result<Output, Payload extends object> = Output | Outside<Payload> | Awaiting | Proposed;

/** The code behind a tool. It knows nothing of transports, levels, approvals or audit. */
export interface Handler<
  Input extends object = object,
  Output extends object = object,
  Payload extends object = object,
> {
  /** True if `perform` runs in a sandbox, which a plan limits and meters. */
  readonly sandboxed?: boolean;

  run(input: Input, call: Call): Result<Output, Payload> | Promise<Result<Output, Payload>>;

  /** For a tool that cannot be run and rolled back: refuses what `run` would, and says what it would change. */
  plan?(input: Input, call: Call): Promise<Written[]>;

  /**
   * Whether this call widens anyone's access, and so is held whatever its level: for the role in `answeredBy`, or else
   * for the caller's person. Without it, every call of a tool with `answeredBy` does.
   */
  widens?(input: Input, call: Call): Promise<boolean>;

  /** Throws `NotTheRunner` if `perform` cannot work in this process. The exec then does not count as begun. */
  checkPlace?(): Promise<unknown>;

  /** Does the work that `run` put outside. After a crash it runs again, so it must be safe to repeat. */
  perform?(payload: Payload, performance: Performance): Promise<Output>;
}

/** A tool that only names another, whose effect, level, permission and audit row then apply. */
export interface Router<Input extends object = object> {
  route(input: Input): ToolCall;
}
