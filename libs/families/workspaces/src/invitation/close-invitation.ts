import type { VersionStore, Writer } from '@remit/database';
import { Invitation } from './invitation.entity.js';

export const INVITATION = { kind: 'invitation' };

/** Returns whether there was such an open invitation. */
export async function closeInvitation(
  writer: Writer,
  versions: VersionStore,
  which: { id: string } | { email: string },
  status: 'accepted' | 'withdrawn',
): Promise<boolean> {
  const { tx } = writer;
  const workspaceId = tx.workspace;
  tx.lock('members');
  const invitation = await tx.orm.findOneBy(Invitation, { ...which, workspaceId, status: 'open' });
  if (!invitation) return false;
  const { id, email, role } = invitation;
  const version = invitation.version + 1;
  await tx.orm.update(Invitation, { workspaceId, id }, { status, version });
  const before = { email, role };
  versions.append(writer, INVITATION, [
    { action: 'archive', id, label: email, version, before, state: { ...before, status } },
  ]);
  return true;
}
