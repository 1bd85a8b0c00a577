import type { Effect, Role } from '@remit/kernel';

export interface WorkspaceRef {
  readonly id: string;
  readonly slug: string;
  readonly name: string;
  readonly development: boolean;
  /** Rises with each change to the workspace's set-up. */
  readonly revision: number;
}

/** A person's place in one workspace. */
export interface Seat {
  readonly workspace: WorkspaceRef;
  readonly memberId: string;
  readonly role: Role;
  readonly steward: boolean;
  readonly auditor: boolean;
}

/** How much of its person's authority a grant carries. */
export interface Scope {
  /** The strongest effect that it may have. */
  readonly effect: Effect;
  /** The families of tools that it may call, or null for all. */
  readonly families: readonly string[] | null;
}

/** Who is calling, as of this very request. */
export interface Caller {
  readonly person: { readonly id: string; readonly email: string; readonly name: string | null };
  /** Null when the person acts in the console. */
  readonly grant: (Scope & { readonly id: string; readonly name: string }) | null;
  /** The hash of the token or session in use. Work that runs later has none. */
  readonly credential?: string;
  /** The workspaces that this caller reaches. */
  readonly seats: readonly Seat[];
}
