import { Injectable } from '@nestjs/common';
import type { Session } from '@remit/database';
import { didYouMean, quote, Refusal } from '@remit/kernel';
import { Group } from './group.entity.js';

export interface GroupPerson {
  readonly member_id: string;
  readonly person_id: string;
  readonly email: string;
  readonly steward: boolean;
}

/** Looks groups up. The workspaces family changes them. */
@Injectable()
export class GroupDirectory {
  all(db: Session): Promise<Group[]> {
    return db.orm.find(Group, { where: { workspaceId: db.workspace }, order: { name: 'ASC' } });
  }

  /** A group by its id, or else by its name in any letter case. So no name can stand in for another group's id. */
  async find(db: Session, reference: string): Promise<Group> {
    const groups = await this.all(db);
    const wanted = reference.toLowerCase();
    const found = groups.find(({ id }) => id === wanted) ?? groups.find(({ name }) => name.toLowerCase() === wanted);
    if (found) return found;
    const help =
      didYouMean(
        reference,
        groups.map(({ name }) => name),
      ) || ' Make it with group_create.';
    throw new Refusal('not_found', `There is no group ${quote(reference)}.${help}`);
  }

  people(db: Session, groupId: string): Promise<GroupPerson[]> {
    return db.rows(
      `SELECT m.id AS member_id, m.person_id, p.email, m.steward FROM group_member g
       JOIN member m ON m.workspace_id = g.workspace_id AND m.id = g.member_id JOIN person p ON p.id = m.person_id
       WHERE g.workspace_id = $1 AND g.group_id = $2 AND NOT g.archived AND NOT m.archived ORDER BY p.email`,
      [db.workspace, groupId],
    );
  }
}
