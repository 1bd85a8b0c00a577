import { createContext, use } from 'react';
import type { Output } from '../api/client';

type Whoami = Output<'user_whoami'>;
export type Workspace = Whoami['workspaces'][number];
export type Role = Workspace['role'];

export const ROLES: readonly Role[] = ['viewer', 'member', 'builder', 'admin', 'owner'];

export interface Session extends Whoami {
  readonly workspace: Workspace;
  readonly switchTo: (slug: string) => void;
}

export const SessionContext = createContext<Session | undefined>(undefined);

export function useSession(): Session {
  const session = use(SessionContext);
  if (!session) throw new Error('This page needs a session.');
  return session;
}

/** For showing or hiding a control. The server decides what is allowed. */
export function useHasRole(least: Role): boolean {
  return ROLES.indexOf(useSession().workspace.role) >= ROLES.indexOf(least);
}
