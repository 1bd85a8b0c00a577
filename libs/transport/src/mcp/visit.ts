import type { ClientCapabilities } from '@modelcontextprotocol/server';
import type { Caller } from '@remit/identity';

/** What an MCP request is served with. */
export interface Visit {
  /** The caller as they stand now. A connection that outlives one request checks again each time. */
  readonly caller: () => Promise<Caller>;
  /** The workspace's slug, if a header names it. */
  readonly workspace?: string;
  /** The entries of `?tools=`. */
  readonly tools?: readonly string[];
  /** Gives the signal that fires when the client hangs up. */
  readonly gone?: () => AbortSignal;
  /** Set for a 2025 client over HTTP, whose capabilities and subscriptions are not in its requests. */
  readonly session?: { readonly id: string; readonly elicitation: ClientCapabilities['elicitation'] };
}
