import { isDeepStrictEqual } from 'node:util';
import { Injectable } from '@nestjs/common';
import { VersionStore, type Session, type Writer } from '@remit/database';
import { GroupDirectory, People, Person } from '@remit/identity';
import { isId, quote, Refusal } from '@remit/kernel';
import { In, JsonContains, type FindOptionsWhere } from 'typeorm';
import { Groups } from '../group/groups.js';
import { Member } from '../member/member.entity.js';
import { Members } from '../member/members.js';
import { Directories } from './directories.js';
import { ScimResource, type ScimDocument, type ScimKind } from './scim.entity.js';

function emailOf({ emails = [], userName = '' }: ScimDocument): string {
  return (emails.find(({ primary }) => primary) ?? emails[0])?.value ?? userName;
}

function nameOf({ displayName, name = {} }: ScimDocument): string | null {
  return (displayName ?? name.formatted ?? [name.givenName, name.familyName].filter(Boolean).join(' ')) || null;
}

const usersIn = (group?: ScimResource): string[] =>
  group?.archived === false ? (group.document.members ?? []).flatMap(({ value }) => value ?? []) : [];

/** Keeps the directory's users and groups, and makes the workspace's members and groups follow them. */
@Injectable()
export class Provisioning {
  constructor(
    private readonly versions: VersionStore,
    private readonly directories: Directories,
    private readonly people: People,
    private readonly members: Members,
    private readonly groups: Groups,
    private readonly groupDirectory: GroupDirectory,
  ) {}

  list(db: Session, kind: ScimKind, which: FindOptionsWhere<ScimResource> = {}): Promise<ScimResource[]> {
    const where = { ...which, workspaceId: db.workspace, kind, archived: false };
    return db.orm.find(ScimResource, { where, order: { id: 'ASC' } });
  }

  async find(db: Session, kind: ScimKind, id: string): Promise<ScimResource> {
    const [found] = isId(id) ? await this.list(db, kind, { id }) : [];
    if (!found) throw new Refusal('not_found', `There is no ${kind} ${quote(id)}.`);
    return found;
  }

  /** Creates the resource, or replaces the one with this id. */
  async put(writer: Writer, kind: ScimKind, id: string | undefined, document: ScimDocument): Promise<ScimResource> {
    const { tx } = writer;
    const old = id === undefined ? undefined : await this.find(tx, kind, id);
    if (old && isDeepStrictEqual(old.document, document)) return old;
    const label = (kind === 'user' ? document.userName : document.displayName)?.trim() ?? '';
    const longest = kind === 'user' ? 320 : 100;
    if (!label || label.length > longest)
      throw new Refusal('invalid', `A ${kind} needs a name of up to ${longest} characters.`);

    const name = label.toLowerCase();
    const targetId = old?.targetId ?? (await this.targetFor(writer, kind, kind === 'user' ? emailOf(document) : label));
    const rivals = [...(await this.list(tx, kind, { name })), ...(await this.list(tx, kind, { targetId }))];
    if (rivals.some((rival) => rival.id !== old?.id))
      throw new Refusal('taken', `The ${kind} ${quote(label)} exists already.`);
    if (old && kind === 'group') await this.groups.set(writer, targetId, { name: label });

    const identity = { workspaceId: tx.workspace, id: old?.id ?? writer.newId(), kind, targetId };
    return this.save(writer, old, { ...identity, name, document, archived: false, version: (old?.version ?? 0) + 1 });
  }

  async remove(writer: Writer, kind: ScimKind, id: string): Promise<void> {
    const old = await this.find(writer.tx, kind, id);
    await this.save(writer, old, { ...old, archived: true, version: old.version + 1 });
  }

  /** A user stays the person whose address they first had: a directory cannot move an account to another address. */
  private async targetFor(writer: Writer, kind: ScimKind, name: string): Promise<string> {
    if (kind === 'user') return (await this.people.ensure(writer, name, writer.tx.workspace)).id;
    const known = (await this.groupDirectory.all(writer.tx)).find(
      (group) => group.name.toLowerCase() === name.toLowerCase(),
    );
    return (known ?? (await this.groups.create(writer, name))).id;
  }

  private async save(writer: Writer, old: ScimResource | undefined, now: ScimResource): Promise<ScimResource> {
    const { id, kind, name: label, version, archived, document } = now;
    await writer.tx.orm.upsert(ScimResource, now, ['workspaceId', 'id']);
    const action = archived ? 'archive' : old ? 'update' : 'create';
    const change = { before: old && { ...old.document }, after: archived ? undefined : { ...document } };
    this.versions.append(writer, { kind: `directory ${kind}` }, [{ action, id, label, version, ...change }]);

    if (kind === 'user') await this.followUser(writer, old, now);
    else {
      const [before, after] = [new Set(usersIn(old)), new Set(usersIn(now))];
      await this.place(
        writer,
        now,
        [...before].filter((user) => !after.has(user)),
        'out',
      );
      await this.place(
        writer,
        now,
        [...after].filter((user) => !before.has(user)),
        'in',
      );
    }
    return now;
  }

  private async followUser(writer: Writer, old: ScimResource | undefined, user: ScimResource): Promise<void> {
    const { tx } = writer;
    const member = await this.members.of(tx, user.targetId);
    const name = nameOf(user.document);
    if (user.archived || user.document.active === false) {
      if (member) await this.members.end(writer, member);
    } else if (member) {
      await this.members.describe(writer, member, { name });
    } else if (!old || old.document.active === false) {
      // Only an arrival or a return adds a member, so a routine update does not undo an admin's removal.
      const person = await tx.orm.findOneByOrFail(Person, { id: user.targetId });
      const { role } = await this.directories.settings(tx);
      await this.members.add(writer, person, { role, name, enrolled: true });
      const groups = await this.list(tx, 'group', { document: JsonContains({ members: [{ value: user.id }] }) });
      for (const group of groups) await this.place(writer, group, [user.id], 'in');
    }
  }

  private async place(
    writer: Writer,
    group: ScimResource,
    userIds: readonly string[],
    wanted: 'in' | 'out',
  ): Promise<void> {
    const { tx } = writer;
    if (userIds.length === 0) return;
    const users = await this.list(tx, 'user', { id: In(userIds.filter(isId)) });
    const personId = In(users.map(({ targetId }) => targetId));
    const members = await tx.orm.findBy(Member, { workspaceId: tx.workspace, personId, archived: false });
    await this.groups.place(
      writer,
      group.targetId,
      members.map(({ id }) => id),
      wanted,
    );
  }
}
