import type { Caller } from '@remit/identity';

/** A call as a transport received it. Nothing in it has been checked but the caller. */
export interface CallRequest {
  readonly caller: Caller;
  readonly tool: string;
  readonly params: unknown;
  /** The workspace's slug and the idempotency key, where they came as headers. */
  readonly workspace?: string;
  readonly idempotencyKey?: string;
  /** For a nested call: that of the outer call, so that the trail and an undo take them as one. */
  readonly correlationId?: string;
  /** True if the request came in a way that must not change anything, such as a GET. */
  readonly readOnly?: boolean;
  /** Set by the exec runner alone: the exec that the call is the work of, and the approval if a person allowed it. */
  readonly execId?: string;
  readonly approval?: { readonly id: string; readonly diffHash: string };
}

/** How long a transport is willing to wait for a call that does not end at once. */
export interface Patience {
  readonly heldMs: number;
  readonly execMs: number;
  /** Gives the signal that fires when the caller has gone. */
  readonly signal?: () => AbortSignal;
  /** Told when the call begins to wait for a person. */
  readonly onHeld?: (url: string) => void;
  /** Told each time that the call's exec has got further, with a fraction from 0 to 1. */
  readonly onProgress?: (fraction: number) => void;
}
