import { createContext, use } from 'react';
import { readTool, type Output } from '../api/client';

type Whoami = Output<'user_whoami'>;
export type Account = Output<'user_show'>;
export type Workspace = Whoami['workspaces'][number];
export type Role = Workspace['role'];

export const ROLES: readonly Role[] = ['viewer', 'member', 'builder', 'admin', 'owner'];

export interface Session extends Whoami {
  readonly account: Account;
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

export function signOut(everywhere: boolean): void {
  void readTool('user_logout', { everywhere }).then(() => window.location.assign('/sign-in'));
}
