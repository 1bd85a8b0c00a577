import { isDeepStrictEqual } from 'node:util';
import { Injectable } from '@nestjs/common';
import { VersionStore, type Session, type Transaction, type Writer } from '@remit/database';
import { Secrets } from '@remit/egress';
import { GroupDirectory } from '@remit/identity';
import { didYouMean, quote, Refusal, type JsonObject } from '@remit/kernel';
import type { Call } from '@remit/pipeline';
import { admits, type Connection } from './connection.js';

const SUBJECT = { kind: 'connection' };

/** A workspace's connections, as governed data. */
@Injectable()
export class Connections {
  constructor(
    private readonly versions: VersionStore,
    private readonly groups: GroupDirectory,
    private readonly secrets: Secrets,
  ) {}

  /** @param appId Only that app's. */
  all(db: Session, appId?: string): Promise<Connection[]> {
    return db.rows(
      `SELECT c.workspace_id AS "workspaceId", c.id, name, app_id AS "appId", settings, groups,
         import_id AS "importId", facts, version
       FROM connection c JOIN connection_import i ON (i.workspace_id, i.id) = (c.workspace_id, c.import_id)
       WHERE c.workspace_id = $1 AND NOT archived AND ($2::uuid IS NULL OR app_id = $2) ORDER BY name`,
      [db.workspace, appId],
    );
  }

  /** All of them, with nobody else changing one until this transaction ends. */
  locked(tx: Transaction, appId?: string): Promise<Connection[]> {
    tx.lock('connections');
    return this.all(tx, appId);
  }

  async open({ db, seat }: Pick<Call, 'db' | 'seat'>): Promise<Connection[]> {
    return (await this.all(db)).filter((connection) => admits(connection, seat));
  }

  async find(call: Pick<Call, 'db' | 'seat'>, name: string): Promise<Connection> {
    const open = await this.open(call);
    const found = open.find((connection) => connection.name === name);
    if (found) return found;
    const names = open.map((connection) => connection.name);
    throw new Refusal(
      'not_found',
      `There is no connection ${quote(name)}.${didYouMean(name, names) || ' Ask for one with connection_ask.'}`,
    );
  }

  /** Refuses unless the connection of this name is still the one that was read, or there still is none. */
  async lock(tx: Transaction, name: string, read: Connection | undefined): Promise<void> {
    const now = (await this.locked(tx)).find((connection) => connection.name === name);
    if (now?.id === read?.id && now?.version === read?.version) return;
    throw new Refusal('stale', `Someone has just changed the connection ${name}. Make the call again.`);
  }

  async groupNames(db: Session, { groups }: Pick<Connection, 'groups'>): Promise<string[]> {
    const all = groups.length > 0 ? await this.groups.all(db) : [];
    return all.filter(({ id }) => groups.includes(id)).map(({ name }) => name);
  }

  /** @param told What the approver is told besides the connection's own fields. */
  async save(
    writer: Writer,
    old: Connection | undefined,
    fields: Omit<Connection, 'version'>,
    told: JsonObject,
  ): Promise<Connection> {
    const connection = { ...fields, version: (old?.version ?? 0) + 1 };
    const [before, state] = [old && (await this.stateOf(writer.tx, old)), await this.stateOf(writer.tx, connection)];
    if (old?.importId === connection.importId && isDeepStrictEqual(before, state)) return old;
    const { workspaceId, id, name, appId, settings, groups, importId, version } = connection;
    writer.tx.send(
      `INSERT INTO connection VALUES ($1, $2, $3, $4, $5, $6, $7, false, $8) ON CONFLICT (workspace_id, id)
       DO UPDATE SET settings = $5, groups = $6, import_id = $7, version = $8`,
      [workspaceId, id, name, appId, JSON.stringify(settings), groups, importId, version],
    );
    this.versions.append(writer, SUBJECT, [
      { action: old ? 'update' : 'create', id, label: name, version, before, after: { ...state, ...told }, state },
    ]);
    return connection;
  }

  async archive(writer: Writer, connection: Connection): Promise<void> {
    const { workspaceId, id, name } = connection;
    const [version, before] = [connection.version + 1, await this.stateOf(writer.tx, connection)];
    writer.tx.send('UPDATE connection SET archived = true, version = $3 WHERE workspace_id = $1 AND id = $2', [
      workspaceId,
      id,
      version,
    ]);
    this.versions.append(writer, SUBJECT, [{ action: 'archive', id, label: name, version, before }]);
    await this.secrets.archive(writer, id);
  }

  private async stateOf(db: Session, connection: Connection): Promise<JsonObject> {
    const { server, version, hash, operationCount } = connection.facts;
    const state = {
      ...{ name: connection.name, ...connection.settings, groups: await this.groupNames(db, connection) },
      ...{ server, api_version: version, description_sha256: hash, operation_count: operationCount },
    };
    // As it is stored, so that a field that is undefined equals one that is absent.
    return JSON.parse(JSON.stringify(state)) as JsonObject;
  }
}

export function checkNotAnApp({ name, appId }: Connection): void {
  if (appId !== null)
    throw new Refusal('an_app', `${name} is an app's own connection, which each deployment renews. Change the app.`);
}
