import { purposeOf, type SealedSecret } from '@remit/egress';
import { sealTo } from '@remit/platform';
import type { ToolCaller } from '@remit/testing';

/** Seals a secret to the caller's workspace, as the console does. */
export async function sealFor(caller: ToolCaller, name: string, value: string, hosts: string[]): Promise<SealedSecret> {
  const { public_key } = await caller.ok<{ public_key: string }>('workspace_show');
  return { name, hosts, sealed: await sealTo(public_key, value, purposeOf({ name, hosts })) };
}
