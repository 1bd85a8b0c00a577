import { Injectable } from '@nestjs/common';
import { VersionStore, type Writer } from '@remit/database';
import { Refusal } from '@remit/kernel';
import { In, type FindOptionsWhere } from 'typeorm';
import type { Scope } from './caller.js';
import { Credentials } from './credentials.js';
import { Grant, GrantSeat } from './grant.entity.js';

const GRANT = { kind: 'grant' };
const DAY_MS = 86_400_000;

export const FULL_SCOPE: Scope = { effect: 'execute', families: null };
export const DEFAULT_GRANT_DAYS = 90;

export const inDays = (days: number): Date => new Date(Date.now() + days * DAY_MS);

export interface NewGrant extends Scope {
  readonly name: string;
  readonly days: number;
  /** An earlier end, which what it was claimed from may set. */
  readonly notAfter?: Date;
  readonly asksInClient?: boolean;
  readonly waits?: boolean;
}

/** The membership through which a grant reaches a workspace, and the offer that it was claimed from. */
export interface Reach {
  readonly member: { readonly id: string; readonly personId: string };
  /** Null if its person needed none. Left out for a token that an operator or a service account's admin makes. */
  readonly offerId?: string | null;
}

@Injectable()
export class Grants {
  constructor(
    private readonly credentials: Credentials,
    private readonly versions: VersionStore,
  ) {}

  /** A grant for one member in the writer's workspace, with its token. */
  async issue(writer: Writer, wanted: NewGrant & Reach): Promise<{ grant: Grant; token: string }> {
    const { personId } = wanted.member;
    const grant = await this.create(writer, personId, wanted);
    await this.seat(writer, grant, wanted);
    return { grant, token: this.credentials.issue(writer.tx, 'token', { personId, grantId: grant.id }) };
  }

  /** A grant that reaches no workspace yet. */
  async create(writer: Writer, personId: string, wanted: NewGrant): Promise<Grant> {
    const { name, effect, families, days, notAfter, asksInClient = false, waits = true } = wanted;
    const expiresAt = notAfter && notAfter < inDays(days) ? notAfter : inDays(days);
    const grant: Grant = {
      ...{ id: writer.newId(), personId, name, effect, asksInClient, waits, expiresAt },
      families: families && [...families],
    };
    await writer.tx.orm.insert(Grant, grant);
    return grant;
  }

  /** Lets a grant reach the writer's workspace. */
  async seat(writer: Writer, grant: Grant, { member, offerId: offer }: Reach): Promise<void> {
    const { tx } = writer;
    if (await tx.first('SELECT FROM workspace WHERE id = $1 AND archived', [tx.workspace])) {
      throw new Refusal('forbidden', 'The workspace is archived. Its owner can restore it with workspace_archive.');
    }
    const { id, personId, name, effect, families, asksInClient, waits } = grant;
    const offerId = offer ?? null;
    await tx.orm.insert(GrantSeat, {
      ...{ workspaceId: tx.workspace, id, memberId: member.id, personId, revoked: false, version: 1 },
      ...{ offerId, unissued: offer === null },
    });
    const after = { name, member: member.id, effect, families, asks_in_client: asksInClient, waits, offer: offerId };
    this.versions.append(writer, GRANT, [{ action: 'create', id, label: name, version: 1, after }]);
  }

  /** A new token for a grant, which then lasts anew. Its old tokens go on working for the overlap. */
  async rotate(writer: Writer, seat: GrantSeat, terms: { days: number; overlap_hours: number }): Promise<string> {
    const { tx } = writer;
    const { workspaceId, id, personId } = seat;
    const version = seat.version + 1;
    const { name } = await tx.orm.findOneByOrFail(Grant, { id });
    this.credentials.retire(tx, id, terms.overlap_hours * 3600);
    tx.send('UPDATE access_grant SET expires_at = $2, warned = false WHERE id = $1', [id, inDays(terms.days)]);
    await tx.orm.update(GrantSeat, { workspaceId, id }, { version });
    this.versions.append(writer, GRANT, [
      { action: 'update', id, label: name, version, before: { name }, after: { name, ...terms } },
    ]);
    return this.credentials.issue(tx, 'token', { personId, grantId: id });
  }

  /** Ends the matching grants' reach into the writer's workspace. Returns how many there were. */
  async revoke(writer: Writer, which: FindOptionsWhere<GrantSeat>): Promise<number> {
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
