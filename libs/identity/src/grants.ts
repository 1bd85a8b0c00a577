import { Injectable } from '@nestjs/common';
import { VersionStore, type Writer } from '@remit/database';
import { In } from 'typeorm';
import type { Scope } from './caller.js';
import { Credentials } from './credentials.js';
import { Grant, GrantSeat } from './grant.entity.js';

const GRANT = { kind: 'grant' };
const DAY_MS = 86_400_000;

export const FULL_SCOPE: Scope = { effect: 'execute', families: null };
export const DEFAULT_GRANT_DAYS = 90;

export interface NewGrant extends Scope {
  readonly name: string;
  readonly days: number;
  readonly member: { readonly id: string; readonly personId: string };
}

@Injectable()
export class Grants {
  constructor(
    private readonly credentials: Credentials,
    private readonly versions: VersionStore,
  ) {}

  /** A grant for one member in the writer's workspace, with its token. */
  async issue(
    writer: Writer,
    { name, effect, families, days, member }: NewGrant,
  ): Promise<{ grant: Grant; token: string }> {
    const { tx } = writer;
    const { personId } = member;
    const id = writer.newId();
    const expiresAt = new Date(Date.now() + days * DAY_MS);
    const grant: Grant = { id, personId, name, effect, families: families && [...families], expiresAt };
    const seat: GrantSeat = {
      workspaceId: tx.workspace,
      id,
      memberId: member.id,
      personId,
      revoked: false,
      version: 1,
    };
    await tx.orm.insert(Grant, grant);
    await tx.orm.insert(GrantSeat, seat);
    const after = { name, member: member.id, effect, families, days };
    this.versions.append(writer, GRANT, [{ action: 'create', id, label: name, version: 1, after }]);
    return { grant, token: this.credentials.issue(tx, 'token', { personId, grantId: id }) };
  }

  /** Ends the matching grants' reach into the writer's workspace. Returns how many there were. */
  async revoke(writer: Writer, which: { readonly id?: string; readonly memberId?: string }): Promise<number> {
    const { orm, workspace: workspaceId } = writer.tx;
    const where = { ...which, workspaceId, revoked: false };
    const seats = await orm.find(GrantSeat, { where, order: { id: 'ASC' }, lock: { mode: 'pessimistic_write' } });
    const ids = In(seats.map(({ id }) => id));
    const names = new Map((await orm.findBy(Grant, { id: ids })).map(({ id, name }) => [id, name]));
    await orm.update(GrantSeat, { workspaceId, id: ids }, { revoked: true, version: () => 'version + 1' });
    this.versions.append(
      writer,
      GRANT,
      seats.map(({ id, version }) => {
        const name = names.get(id) ?? id;
        return { action: 'archive', id, label: name, version: version + 1, before: { name } };
      }),
    );
    return seats.length;
  }
}
