interface RefusalKind {
  readonly http: number;
  readonly retryable: boolean;
  readonly meaning: string;
}

const final = (http: number, meaning: string): RefusalKind => ({ http, retryable: false, meaning });
const passing = (http: number, meaning: string): RefusalKind => ({ http, retryable: true, meaning });

/** Every way in which a call can be turned down, with its HTTP status and whether a retry can help. */
export const REFUSALS = {
  invalid: final(422, 'A parameter or file cannot be read. The message names the place.'),
  unknown_tool: final(404, 'The tool does not exist, is at deny, or is for people only.'),
  not_found: final(404, 'The thing does not exist, or the caller may not know of it.'),
  forbidden: final(403, 'The caller lacks the permission or scope that the message names.'),
  denied: final(403, 'A person said no. The message says who and when.'),
  expired: final(410, 'Nobody answered in time.'),
  cancelled: final(409, 'The call was withdrawn.'),
  stale: final(409, 'The data changed after the caller or the approver saw it.'),
  proposal_required: final(403, 'Stewards decide on this change. Use proposal_create.'),
  approval_required: final(403, 'The call would be held, and this grant is set not to wait.'),
  key_reused: final(422, 'The idempotency key belongs to a different call.'),
  workspace_required: final(400, 'The call has to name its workspace.'),
  taken: final(409, 'The name or unique value is in use.'),
  in_use: final(409, 'Something that the message names still depends on it.'),
  last_owner: final(409, 'The workspace would be left with no owner.'),
  not_sealed: final(422, "A secret was not sealed to the workspace's public key."),
  no_branch: final(404, 'The app has no open branch of that name.'),
  behind_main: final(409, 'Main has moved since the branch was cut. Rebase it.'),
  preview_stale: final(409, 'The branch has commits that no preview was built from.'),
  conflict: final(409, 'Both sides changed the files that the message names.'),
  migration_clash: final(409, 'Two migrations have the same number.'),
  build_failed: final(422, 'The app could not be built, started or migrated. The message has its last lines.'),
  not_allowed: final(403, 'The app does not admit this visitor.'),
  public_suffix_pending: final(409, "The apps' domain is not on the Public Suffix List, so none can be public."),
  host_refused: final(403, "The host is not one of the secret's, or is private and not listed."),
  not_public: final(403, 'The installed app is no longer listed in the directory.'),
  taken_down: final(409, 'An operator has taken this app or artifact down.'),
  not_operator: final(403, "Only the instance's operators may do this."),
  no_artifact: final(404, 'There is no such artifact, or it is archived.'),
  no_output: final(422, 'An output that the artifact declares is missing or empty.'),
  unopened: final(409, 'The key that the secret was sealed to is gone. Set the secret again.'),
  variable_taken: final(409, "The name is one that every app's env has already."),
  no_secret: final(403, 'The placeholder does not stand for a live secret.'),
  app_host: final(403, "No secret is sent to the apps' own domain."),
  preview: final(403, 'Previews and tests call no real tool, and reach no private host.'),
  an_app: final(409, 'The connection belongs to an app, and changes only with it.'),
  upstream: final(502, 'The other service answered with an error, whose status and text are in the message.'),
  frozen: final(403, "The solution is frozen against agents' writes."),
  app_limit: final(429, 'The workspace has as many apps as its plan allows.'),
  branch_limit: final(429, 'The app has as many open branches as the plan allows.'),
  payment_required: final(402, 'The workspace is stopped until its balance is paid.'),
  top_up_required: final(402, 'On a paid plan, going public takes a first top-up.'),
  sandbox_limit: passing(429, 'Every sandbox that the plan allows is running an exec.'),
  concurrent_mutation_blocked: passing(409, 'Someone has an edit of the solution open.'),
  saving: passing(409, 'A save of the artifact is under way.'),
  token: passing(503, "The other service would not issue the connection's token."),
  restore_failed: passing(502, 'The database was not restored, and is as it was.'),
  busy: passing(409, 'A lock could not be had in time, or the sandbox is running another exec.'),
  rate_limited: passing(429, 'The caller has made too many calls, or has too much under way.'),
  too_large: final(413, 'The call is past a stated limit.'),
  unavailable: passing(503, 'The database, a sandbox or an app cannot be reached. Nothing was applied.'),
  internal: passing(500, 'Remit itself failed. Its log has the correlation id.'),
  outcome_unknown: final(504, 'The line dropped at a moment when the write may have applied.'),
} as const;

export type RefusalCode = keyof typeof REFUSALS;

export interface RefusalBody {
  readonly error: RefusalCode;
  readonly message: string;
  readonly retryable: boolean;
  readonly correlation_id: string;
}

/** A failure that is part of the contract. Its message names the cause and the next step. */
export class Refusal extends Error {
  constructor(
    readonly code: RefusalCode,
    message: string,
    readonly correlationId = '',
    readonly retryable: boolean = REFUSALS[code].retryable,
  ) {
    super(message);
  }

  static from(body: RefusalBody): Refusal {
    return new Refusal(body.error, body.message, body.correlation_id, body.retryable);
  }

  get status(): number {
    return REFUSALS[this.code].http;
  }

  /** The same refusal, tied to the call that met it. */
  of(correlationId: string): Refusal {
    return new Refusal(this.code, this.message, correlationId, this.retryable);
  }

  toJSON(): RefusalBody {
    return { error: this.code, message: this.message, retryable: this.retryable, correlation_id: this.correlationId };
  }
}
