import { Injectable } from '@nestjs/common';
import { VersionStore, type Session } from '@remit/database';
import { checkOwnsAccount, inDays, type Caller } from '@remit/identity';
import { Refusal, type Role } from '@remit/kernel';
import type { Call } from '@remit/pipeline';
import { Members } from '../member/members.js';
import { closeInvitation, INVITATION } from './close-invitation.js';
import { Invitation } from './invitation.entity.js';
import type { ReceivedInvitation } from './invitation.shapes.js';

export const INVITATION_DAYS = 7;

/** An invitation is bound to an address: whoever signs in with that address can accept it, once. */
@Injectable()
export class Invitations {
  constructor(
    private readonly versions: VersionStore,
    private readonly members: Members,
  ) {}

  /** The workspaces that a person is invited to. A session from one workspace's provider is not told. */
  async receivedBy(db: Session, { person, session }: Caller): Promise<ReceivedInvitation[]> {
    if (!session?.ownsAccount) return [];
    return db.rows('SELECT id, role, invited_by, expires_at, workspace, workspace_name FROM invitations_to($1)', [
      person.email,
    ]);
  }

  /** Takes the place of an earlier invitation to the same address. Returns its id. */
  async open(call: Call, email: string, role: Role): Promise<string> {
    const { tx, seat } = call;
    await closeInvitation(call, this.versions, { email }, 'withdrawn');
    const id = call.newId();
    await tx.orm.insert(Invitation, {
      ...{ workspaceId: tx.workspace, id, email, role, inviterId: seat.memberId },
      ...{ status: 'open', expiresAt: inDays(INVITATION_DAYS), version: 1 },
    });
    this.versions.append(call, INVITATION, [
      { action: 'create', id, label: email, version: 1, after: { email, role } },
    ]);
    return id;
  }

  /** Returns whether there was such an open invitation. */
  withdraw(call: Call, id: string): Promise<boolean> {
    return closeInvitation(call, this.versions, { id }, 'withdrawn');
  }

  async accept(call: Call, id: string): Promise<{ workspace: string; role: Role }> {
    const { tx, caller } = call;
    checkOwnsAccount(caller, 'accept an invitation');
    const gone = new Refusal('not_found', `You have no open invitation ${id}. Ask for a new one.`);
    const found = await tx.first<{ workspace_id: string; workspace: string; role: Role }>(
      'SELECT * FROM invitations_to($1) WHERE id = $2',
      [caller.person.email, id],
    );
    if (!found) throw gone;
    const { workspace_id, workspace, role } = found;
    await tx.within(workspace_id, async () => {
      if (!(await closeInvitation(call, this.versions, { id }, 'accepted'))) throw gone;
      await this.members.add(call, caller.person, { role });
    });
    call.founded(workspace_id);
    return { workspace, role };
  }
}
