import type { Effect, Role } from '@remit/kernel';

/** What a workspace's owner has decided about how it works. */
export interface Policy {
  /** Whether a client may ask for a yes or no in its own window, where its person has permitted that. */
  readonly askInClient: boolean;
  readonly ssoRequired: boolean;
  /** Whether members below admin may connect clients without an administrator's offer. */
  readonly membersConnect: boolean;
  readonly idempotencyDays: number;
  readonly heldHours: number;
}

export const DEFAULT_POLICY: Policy = {
  askInClient: true,
  ssoRequired: false,
  membersConnect: false,
  idempotencyDays: 7,
  heldHours: 24,
};

export const policyOf = (seat: Seat | undefined): Policy => ({ ...DEFAULT_POLICY, ...seat?.workspace.policy });

export interface WorkspaceRef {
  readonly id: string;
  readonly slug: string;
  readonly name: string;
  readonly development: boolean;
  /** Only its owners reach an archived workspace, and only in the console. */
  readonly archived: boolean;
  /** True while it is stopped for want of payment. */
  readonly stopped: boolean;
  /** Rises with each change to the workspace's set-up. */
  readonly revision: number;
  /** Empty until an owner has chosen. Read it through `policyOf`. */
  readonly policy: Partial<Policy>;
}

/** A person's place in one workspace. */
export interface Seat {
  readonly workspace: WorkspaceRef;
  readonly memberId: string;
  readonly role: Role;
  readonly steward: boolean;
  readonly auditor: boolean;
  /** True if the workspace's directory added them, which takes no word of theirs. Such seats are listed last. */
  readonly enrolled: boolean;
  /** The ids of the member's groups. */
  readonly groups: readonly string[];
}

/** The seats whose workspaces may learn of what a person does with their account, such as signing in. */
export const chosenSeats = ({ seats }: Caller): Seat[] => seats.filter(({ enrolled }) => !enrolled);

/** How much of its person's authority a grant carries. */
export interface Scope {
  /** The strongest effect that it may have. */
  readonly effect: Effect;
  /** The families of tools that it may call, or null for all. An app's grant names single tools. */
  readonly families: readonly string[] | null;
}

export interface GrantRef extends Scope {
  readonly id: string;
  readonly name: string;
  /** Whether its person lets the client ask for a yes or no in its own window. */
  readonly asksInClient: boolean;
  /** False if a call that would be held is refused instead, so that a job fails loudly. */
  readonly waits: boolean;
}

/** What a console session proves. */
export interface SignIn {
  /** Whether the person showed that the account is theirs, with an emailed link or a passkey. */
  readonly ownsAccount: boolean;
  /** The ids of the workspaces whose providers have vouched for them. */
  readonly signedOn: readonly string[];
  readonly since: string;
}

/** Who is calling, as of this very request. */
export interface Caller {
  readonly person: { readonly id: string; readonly email: string; readonly name: string | null };
  /** Null when the person acts in the console. */
  readonly grant: GrantRef | null;
  /** True for a call that a workflow, script or app makes on their behalf. */
  readonly nested?: boolean;
  /** The hash of the token or session in use. Work that runs later has none. */
  readonly credential?: string;
  /** In the console: how they signed in, and the slugs of the workspaces that want single sign-on first. */
  readonly session?: SignIn & { readonly awaitingSignOn: readonly string[] };
  /** The workspaces that this caller reaches. */
  readonly seats: readonly Seat[];
}

/** Whether a person's own click confirms the call. Levels and rules govern every other. */
export const inPerson = ({ grant, nested }: Caller): boolean => !grant && !nested;
