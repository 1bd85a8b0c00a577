import type { Effect, Role } from '@remit/kernel';

/** What a workspace's owner has decided about how it works. */
export interface Policy {
  /** Whether a client may ask for a yes or no in its own window, where its person has permitted that. */
  readonly askInClient: boolean;
  readonly ssoRequired: boolean;
  readonly idempotencyDays: number;
  readonly heldHours: number;
}

const DEFAULT_POLICY: Policy = { askInClient: true, ssoRequired: false, idempotencyDays: 7, heldHours: 24 };

export const policyOf = (seat: Seat | undefined): Policy => ({ ...DEFAULT_POLICY, ...seat?.workspace.policy });

export interface WorkspaceRef {
  readonly id: string;
  readonly slug: string;
  readonly name: string;
  readonly development: boolean;
  /** Rises with each change to the workspace's set-up. */
  readonly revision: number;
  /** Only what differs from the default. Read it through `policyOf`. */
  readonly policy: Partial<Policy>;
}

/** A person's place in one workspace. */
export interface Seat {
  readonly workspace: WorkspaceRef;
  readonly memberId: string;
  readonly role: Role;
  readonly steward: boolean;
  readonly auditor: boolean;
  /** The ids of the member's groups. */
  readonly groups: readonly string[];
}

/** How much of its person's authority a grant carries. */
export interface Scope {
  /** The strongest effect that it may have. */
  readonly effect: Effect;
  /** The families of tools that it may call, or null for all. */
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

/** Who is calling, as of this very request. */
export interface Caller {
  readonly person: { readonly id: string; readonly email: string; readonly name: string | null };
  /** Null when the person acts in the console. */
  readonly grant: GrantRef | null;
  /** The hash of the token or session in use. Work that runs later has none. */
  readonly credential?: string;
  /** The workspaces that this caller reaches. */
  readonly seats: readonly Seat[];
}
