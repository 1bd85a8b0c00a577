import { readTool } from '../api/client';
import { useSession } from '../session/session';
import { seal } from './seal';

export interface SealedSecret {
  name: string;
  hosts: string[];
  sealed: string;
}

/** Seals a secret for the current workspace, bound to its name and to the hosts that the person confirmed. */
export function useSeal(): (name: string, value: string, hosts: readonly string[]) => Promise<SealedSecret> {
  const { slug } = useSession().workspace;
  return async (name, value, hosts) => {
    const { public_key } = await readTool('workspace_show', {}, slug);
    const sealed = await seal(value.trim(), public_key, JSON.stringify([name, ...[...hosts].sort()]));
    return { name, hosts: [...hosts], sealed };
  };
}
