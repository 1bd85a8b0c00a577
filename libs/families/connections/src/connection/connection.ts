import type { Seat } from '@remit/identity';
import { atLeast } from '@remit/kernel';
import type { Auth } from '../auth/auth.shapes.js';
import type { Description, Kind } from '../description/description.js';

/** All that a person has said about a connection, but its secret. */
export interface Settings {
  readonly kind: Kind;
  readonly base_url: string;
  /** Further hosts that operations with a server of their own may go to. */
  readonly hosts: readonly string[];
  readonly headers: Readonly<Record<string, string>>;
  readonly auth: Auth;
  readonly spec_url?: string;
  readonly spec_sha256?: string;
}

/** What an import found besides operations. */
export interface ImportFacts extends Omit<Description, 'operations'> {
  /** The SHA-256 of the description. */
  readonly hash: string;
  /** The SHA-256 of its operations as they are stored. */
  readonly digest: string;
  /** True if the description was given as a file, and so cannot be fetched again. */
  readonly uploaded: boolean;
  readonly operationCount: number;
}

export interface Connection {
  readonly workspaceId: string;
  readonly id: string;
  readonly name: string;
  /** Set on the connection that an app is. */
  readonly appId: string | null;
  readonly settings: Settings;
  readonly groups: readonly string[];
  readonly importId: string;
  readonly facts: ImportFacts;
  readonly version: number;
}

/** As much of a connection as it takes to reach its service. */
export type Service = Pick<Connection, 'workspaceId' | 'id' | 'name' | 'appId' | 'settings'>;

/** Every member can open an app, and the app itself decides what they may do in it. */
export function admits({ appId, groups }: Connection, seat: Seat): boolean {
  return appId !== null || atLeast(seat.role, 'builder') || groups.some((group) => seat.groups.includes(group));
}

/** Every host that the connection's credentials go to. Its secret is sealed for exactly these. */
export function hostsOf({ base_url, hosts, auth }: Settings): string[] {
  const urls = [base_url, auth.token_url].flatMap((url) => (url ? new URL(url).host : []));
  return [...new Set([...urls, ...hosts])].sort();
}
