import { Injectable } from '@nestjs/common';
import {
  keywordSql,
  pageFrom,
  Params,
  VersionStore,
  type Session,
  type Transaction,
  type Writer,
} from '@remit/database';
import { Grants, type Person } from '@remit/identity';
import { atLeast, fieldChanges, isId, quote, Refusal, type Page, type Role } from '@remit/kernel';
import type { Call } from '@remit/pipeline';
import { Not } from 'typeorm';
import { closeInvitation } from '../invitation/close-invitation.js';
import { Member } from './member.entity.js';
import type { ListedMember, MemberSummary, SearchMembers } from './member.shapes.js';

const MEMBER = { kind: 'member' };

export interface Standing {
  readonly role: Role;
  readonly steward: boolean;
  readonly auditor: boolean;
}

type Details = Pick<Member, 'name' | 'responsibleId' | 'enrolled'>;

const standingOf = ({ role, steward, auditor }: Standing): Standing => ({ role, steward, auditor });

function summaryOf(member: Member): MemberSummary {
  return { id: member.id, email: member.person.email, name: member.name ?? member.person.name, ...standingOf(member) };
}

export function checkRank(actor: Role, role: Role, what: string): void {
  if (!atLeast(actor, role)) throw new Refusal('forbidden', `As ${actor} you cannot ${what}. Ask an ${role}.`);
}

@Injectable()
export class Members {
  constructor(
    private readonly versions: VersionStore,
    private readonly grants: Grants,
  ) {}

  search(db: Session, search: SearchMembers): Promise<Page<ListedMember>> {
    const params = new Params();
    const where = [
      `m.workspace_id = ${params.add(db.workspace)}`,
      'NOT m.archived',
      ...(search.kind ? [`m.responsible_id IS ${search.kind === 'person' ? '' : 'NOT'} NULL`] : []),
      ...keywordSql(search.keyword, ['p.email', 'm.name', 'm.role'], params),
    ];
    const select = `m.id, p.email, coalesce(m.name, p.name) AS name, m.role, m.steward, m.auditor, ARRAY(
      SELECT g.name FROM group_member x JOIN member_group g ON g.workspace_id = x.workspace_id AND g.id = x.group_id
      WHERE x.member_id = m.id AND NOT x.archived ORDER BY g.name) AS groups,
      (SELECT email FROM member r JOIN person ON person.id = r.person_id
       WHERE r.workspace_id = m.workspace_id AND r.id = m.responsible_id) AS responsible`;
    return pageFrom(
      db,
      { select, from: 'member m JOIN person p ON p.id = m.person_id', where, orderBy: 'p.email', params },
      search,
    );
  }

  /** A current member, by email address or id. */
  async find(db: Session, reference: string): Promise<Member> {
    const which = isId(reference) ? { id: reference } : { person: { email: reference.trim().toLowerCase() } };
    const where = { ...which, workspaceId: db.workspace, archived: false };
    const [member] = await db.orm.find(Member, { where, relations: { person: true } });
    if (!member) throw new Refusal('not_found', `${quote(reference)} is not a member. See member_search.`);
    return member;
  }

  /** The same, where a service account will not do. */
  async findPerson(db: Session, reference: string): Promise<Member> {
    const member = await this.find(db, reference);
    if (member.responsibleId === null) return member;
    throw new Refusal('invalid', `${quote(reference)} is a service account, and this takes a person.`);
  }

  /** A person's current membership, if they have one. */
  async of(db: Session, personId: string): Promise<Member | undefined> {
    const where = { workspaceId: db.workspace, personId, archived: false };
    return (await db.orm.find(Member, { where, relations: { person: true } }))[0];
  }

  /** Members change one at a time, so that two owners cannot each step down counting on the other. */
  lock(tx: Transaction, reference: string): Promise<Member> {
    tx.lock('members');
    return this.find(tx, reference);
  }

  /** Returns the membership's id. */
  async add(
    writer: Writer,
    person: Pick<Person, 'id' | 'email'>,
    given: Pick<Standing, 'role'> & Partial<Standing & Details>,
  ): Promise<string> {
    const { tx } = writer;
    const place = { workspaceId: tx.workspace, personId: person.id, archived: false };
    tx.lock('members');
    if (await tx.orm.existsBy(Member, place)) throw new Refusal('taken', `${person.email} is a member already.`);
    // Left open, it would let them back in after their removal.
    await closeInvitation(writer, this.versions, { email: person.email }, 'withdrawn');
    const id = writer.newId();
    const standing = { steward: false, auditor: false, ...given };
    await tx.orm.insert(Member, { ...place, ...standing, id, version: 1 });
    this.versions.append(writer, MEMBER, [{ action: 'create', id, label: person.email, version: 1, after: standing }]);
    return id;
  }

  async set(call: Call, reference: string, change: Partial<Standing>): Promise<MemberSummary> {
    const member = await this.lock(call.tx, reference);
    const before = { ...standingOf(member) };
    const after = { ...before, ...change };
    checkRank(call.seat.role, member.role, `change an ${member.role}`);
    checkRank(call.seat.role, after.role, `hand out the role ${after.role}`);
    if (member.responsibleId !== null && (after.role === 'owner' || after.steward)) {
      throw new Refusal('invalid', 'A service account can be neither an owner nor a steward. Choose a person.');
    }
    if (after.role !== 'owner') await this.keepAnOwner(call.tx, member);

    if (fieldChanges(before, after).length > 0) {
      const version = await this.save(call.tx, member, after);
      this.versions.append(call, MEMBER, [
        { action: 'update', id: member.id, label: member.person.email, version, before, after },
      ]);
    }
    return { ...summaryOf(member), ...after };
  }

  async archive(call: Call, reference: string): Promise<MemberSummary> {
    const member = await this.lock(call.tx, reference);
    checkRank(call.seat.role, member.role, `remove an ${member.role}`);
    await this.end(call, member);
    return summaryOf(member);
  }

  /** Ends a membership and its grants. The caller holds the lock. */
  async end(writer: Writer, member: Member): Promise<void> {
    await this.keepAnOwner(writer.tx, member);
    const { id, person } = member;
    const version = await this.save(writer.tx, member, { archived: true });
    this.versions.append(writer, MEMBER, [
      { action: 'archive', id, label: person.email, version, before: { ...standingOf(member) } },
    ]);
    await this.grants.revoke(writer, { memberId: id });
  }

  /** Changes what is known about a member. The caller holds the lock. */
  async describe(writer: Writer, member: Member, change: Partial<Details>): Promise<void> {
    const before = { ...standingOf(member), name: member.name, responsibleId: member.responsibleId };
    const after = { ...before, ...change };
    if (fieldChanges(before, after).length === 0) return;
    const version = await this.save(writer.tx, member, change);
    this.versions.append(writer, MEMBER, [
      { action: 'update', id: member.id, label: member.person.email, version, before, after },
    ]);
  }

  private async save(tx: Transaction, { workspaceId, id, version }: Member, change: Partial<Member>): Promise<number> {
    await tx.orm.update(Member, { workspaceId, id }, { ...change, version: version + 1 });
    return version + 1;
  }

  private async keepAnOwner(tx: Transaction, { workspaceId, id, role, person }: Member): Promise<void> {
    if (role !== 'owner' || (await tx.orm.existsBy(Member, { workspaceId, id: Not(id), role, archived: false })))
      return;
    throw new Refusal('last_owner', `${person.email} is the only owner. Make someone else an owner first.`);
  }
}
