import { Injectable } from '@nestjs/common';
import { VersionStore, type Session, type Writer } from '@remit/database';
import { Group, GroupDirectory, GroupMember } from '@remit/identity';
import { quote, Refusal } from '@remit/kernel';
import { In } from 'typeorm';
import { Offers } from '../grant/offers.js';
import { Members } from '../member/members.js';
import type { GroupSummary } from './group.shapes.js';

const MEMBERSHIP = { kind: 'group membership' };

@Injectable()
export class Groups {
  constructor(
    private readonly directory: GroupDirectory,
    private readonly members: Members,
    private readonly offers: Offers,
    private readonly versions: VersionStore,
  ) {}

  async summaryOf(db: Session, { id, name, description }: Group): Promise<GroupSummary> {
    return { id, name, description, members: (await this.directory.people(db, id)).map(({ email }) => email) };
  }

  async create(writer: Writer, name: string, description: string | null = null): Promise<Group> {
    const { tx } = writer;
    const group = { workspaceId: tx.workspace, id: writer.newId(), name, description, version: 1 };
    tx.lock('groups');
    await this.checkName(tx, group);
    await tx.orm.insert(Group, group);
    this.versions.append(writer, { kind: 'group' }, [
      { action: 'create', id: group.id, label: name, version: 1, after: { name, description } },
    ]);
    return group;
  }

  async set(writer: Writer, reference: string, change: { name?: string; description?: string }): Promise<Group> {
    const { tx } = writer;
    tx.lock('groups');
    const old = await this.directory.find(tx, reference);
    const before = { name: old.name, description: old.description };
    const after = { ...before, ...change };
    if (after.name === before.name && after.description === before.description) return old;
    const group = { ...old, ...after, version: old.version + 1 };
    await this.checkName(tx, group);
    await tx.orm.upsert(Group, group, ['workspaceId', 'id']);
    this.versions.append(writer, { kind: 'group' }, [
      { action: 'update', id: old.id, label: old.name, version: group.version, before, after },
    ]);
    return group;
  }

  /** Held calls and proposals name groups, so passing a name on would aim what a person approves at another group. */
  async checkNeverAnothers(db: Session, { id, name }: Group): Promise<void> {
    const others = (await this.directory.all(db)).map((group) => group.id).filter((other) => other !== id);
    const names = await db.rows<{ name: string }>(
      `SELECT state->>'name' AS name FROM version WHERE workspace_id = $1 AND id = ANY ($2)`,
      [db.workspace, others],
    );
    if (names.some((former) => former.name.toLowerCase() === name.toLowerCase())) {
      throw new Refusal(
        'taken',
        `Another group was called ${quote(name)}. Only a person can pass a name on, in the console.`,
      );
    }
  }

  /** Adds the members to the group, or removes them. Those who are already as wanted are left alone. */
  async place(writer: Writer, reference: string, references: readonly string[], wanted: 'in' | 'out'): Promise<Group> {
    const { tx } = writer;
    tx.lock('groups');
    const group = await this.directory.find(tx, reference);
    const found = await Promise.all(references.map((member) => this.members.find(tx, member)));
    const emails = new Map(found.map(({ id, person }) => [id, person.email]));
    const where = { workspaceId: tx.workspace, groupId: group.id, archived: false };
    const present = await tx.orm.find(GroupMember, {
      where: { ...where, memberId: In([...emails.keys()]) },
      order: { id: 'ASC' },
    });

    const rows: GroupMember[] =
      wanted === 'out'
        ? present.map((row) => ({ ...row, archived: true, version: row.version + 1 }))
        : [...emails.keys()]
            .filter((memberId) => !present.some((row) => row.memberId === memberId))
            .map((memberId) => ({ ...where, id: writer.newId(), memberId, version: 1 }));
    if (rows.length > 0) await tx.orm.upsert(GroupMember, rows, ['workspaceId', 'id']);
    this.versions.append(
      writer,
      MEMBERSHIP,
      rows.map(({ id, version, memberId }) => {
        const fields = { group: group.name, member: emails.get(memberId) };
        const label = `${fields.member ?? memberId} in ${group.name}`;
        return {
          id,
          label,
          version,
          ...(wanted === 'in' ? { action: 'create', after: fields } : { action: 'archive', before: fields }),
        };
      }),
    );
    if (wanted === 'out' && rows.length > 0) await this.offers.leave(writer, group.id, [...emails.keys()]);
    return group;
  }

  private async checkName(db: Session, { id, name }: Group): Promise<void> {
    if (
      (await this.directory.all(db)).some((other) => other.id !== id && other.name.toLowerCase() === name.toLowerCase())
    ) {
      throw new Refusal('taken', `There is a group ${quote(name)} already. Choose another name.`);
    }
  }
}
