import { Injectable } from '@nestjs/common';
import { VersionStore, type Session, type Transaction, type Writer } from '@remit/database';
import { DEFAULT_POLICY, FULL_SCOPE, Grants, GroupMember, inDays, type Scope, type Seat } from '@remit/identity';
import { EFFECTS, holds, Refusal, ROLES } from '@remit/kernel';
import { In, MoreThan } from 'typeorm';
import { Member } from '../member/member.entity.js';
import { Workspace } from '../workspace/workspace.entity.js';
import { Offer } from './offer.entity.js';

const OFFER = { kind: 'issued connection' };

/** What a member may give a client. An admin needs no offer for it. */
export interface Allowance extends Scope {
  readonly id: string | null;
  readonly expiresAt?: Date;
}

export interface NewOffer extends Scope, Pick<Offer, 'name' | 'memberId' | 'groupId'> {
  readonly days: number;
  /** The member's address or the group's name. */
  readonly to: string;
}

function covers(wide: Scope, narrow: Scope): boolean {
  const { families } = wide;
  const inFamilies = !families || (narrow.families?.every((family) => families.includes(family)) ?? false);
  return inFamilies && EFFECTS.indexOf(narrow.effect) <= EFFECTS.indexOf(wide.effect);
}

/** Connections that an administrator has issued. A grant that was claimed from one ends with it. */
@Injectable()
export class Offers {
  constructor(
    private readonly versions: VersionStore,
    private readonly grants: Grants,
  ) {}

  async create(writer: Writer, { days, to, ...given }: NewOffer): Promise<Offer> {
    const { name, effect } = given;
    const families = given.families && [...given.families];
    const [workspaceId, id] = [writer.tx.workspace, writer.newId()];
    const offer = { ...given, workspaceId, id, families, expiresAt: inDays(days), revoked: false, version: 1 };
    await writer.tx.orm.insert(Offer, offer);
    this.versions.append(writer, OFFER, [
      { action: 'create', id, label: name, version: 1, after: { name, to, effect, families, days } },
    ]);
    return offer;
  }

  /** What this member may give a client, the longest-lasting first. */
  async allowances(db: Session, seat: Seat): Promise<Allowance[]> {
    const { workspace, memberId } = seat;
    if (workspace.archived) return [];
    const groups = await db.orm.findBy(GroupMember, { workspaceId: db.workspace, memberId, archived: false });
    const open = { workspaceId: db.workspace, revoked: false, expiresAt: MoreThan(new Date()) };
    const offers = await db.orm.find(Offer, {
      where: [
        { ...open, memberId },
        { ...open, groupId: In(groups.map(({ groupId }) => groupId)) },
      ],
      order: { expiresAt: 'DESC' },
    });
    const free = (await this.needingOffers(db, memberId)).length === 0;
    return free ? [{ ...FULL_SCOPE, id: null }, ...offers] : offers;
  }

  /** The allowance from which a grant of this scope is claimed. It cannot be withdrawn before the claim commits. */
  async covering(tx: Transaction, seat: Seat, scope: Scope): Promise<Allowance> {
    tx.lock('groups');
    const allowances = await this.allowances(tx, seat);
    const found = allowances.find((allowance) => covers(allowance, scope));
    if (found) return found;
    const what = allowances.length > 0 ? 'a connection with this much scope' : 'a connection';
    throw new Refusal('forbidden', `Nobody has issued you ${what} in ${seat.workspace.slug}. Ask an admin for one.`);
  }

  /** Returns whether there was such an offer. */
  async revoke(writer: Writer, id: string): Promise<boolean> {
    const { tx } = writer;
    const key = { workspaceId: tx.workspace, id };
    tx.lock('groups');
    const offer = await tx.orm.findOneBy(Offer, { ...key, revoked: false });
    if (!offer) return false;
    const { name } = offer;
    const version = offer.version + 1;
    await tx.orm.update(Offer, key, { revoked: true, version });
    this.versions.append(writer, OFFER, [{ action: 'archive', id, label: name, version, before: { name } }]);
    await this.grants.revoke(writer, { offerId: id });
    return true;
  }

  /** After a change of role or policy: ends the grants that people took with no offer, and now could not. */
  async endUnissued(writer: Writer, memberId?: string): Promise<void> {
    writer.tx.lock('groups');
    await this.grants.revoke(writer, { unissued: true, memberId: In(await this.needingOffers(writer.tx, memberId)) });
  }

  /** Read afresh and not from a seat, so that a claim cannot slip past a demotion. */
  private async needingOffers(db: Session, memberId?: string): Promise<string[]> {
    const { policy } = await db.orm.findOneByOrFail(Workspace, { id: db.workspace });
    if (policy.membersConnect ?? DEFAULT_POLICY.membersConnect) return [];
    const role = In(ROLES.filter((each) => !holds(each, 'grants:manage')));
    const where = { workspaceId: db.workspace, archived: false, role, ...(memberId && { id: memberId }) };
    return (await db.orm.find(Member, { select: { id: true }, where })).map(({ id }) => id);
  }

  /** Ends what these members claimed through a group that they have left. */
  async leave(writer: Writer, groupId: string, memberIds: readonly string[]): Promise<void> {
    const offers = await writer.tx.orm.findBy(Offer, { workspaceId: writer.tx.workspace, groupId });
    await this.grants.revoke(writer, { memberId: In(memberIds), offerId: In(offers.map(({ id }) => id)) });
  }
}
