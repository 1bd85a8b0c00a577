import { Injectable } from '@nestjs/common';
import type { Session } from '@remit/database';
import { fieldChanges, Refusal, type Action, type FieldChange, type JsonObject } from '@remit/kernel';
import type { Thing } from './history-parts.js';
import type { VersionHead } from './version.shapes.js';

/** The highest number that the store can hold. */
export const LAST_VERSION = 2 ** 31 - 1;

export interface State {
  readonly action: Action;
  readonly state: JsonObject;
}

export type StoredVersion = VersionHead & State;

/** The select list for a `StoredVersion` from `version v`. */
export const VERSION_COLUMNS = `v.version, v.action, v.at, v.state, v.tool, v.correlation_id, v.grant_id AS grant,
  (SELECT email FROM person WHERE id = v.person_id) AS person,
  (SELECT name FROM access_grant WHERE id = v.grant_id) AS client`;

/** The fields in which two states differ, as the caller sees them. No field's own name starts with a bracket. */
export function changesBetween(thing: Thing, from: State | null | undefined, to: State): FieldChange[] {
  const shown = ({ action, state }: State): JsonObject => ({
    ...(from && { '(archived)': action === 'archive' }),
    ...thing.show(state),
  });
  return fieldChanges(from ? shown(from) : {}, shown(to));
}

/** Reads the version store. Whoever asks has checked that the caller may. */
@Injectable()
export class History {
  /** A version by its number, or the one that held at a time, or else the latest. */
  async find(db: Session, id: string, { version, at }: { version?: number; at?: string }): Promise<StoredVersion> {
    const test = version !== undefined ? 'v.version = $2' : 'v.at <= $2';
    const found = await db.first<StoredVersion>(
      `SELECT ${VERSION_COLUMNS} FROM version v WHERE v.id = $1 AND ${test} ORDER BY v.version DESC LIMIT 1`,
      [id, version ?? at ?? 'infinity'],
    );
    if (found) return found;
    const missing =
      version === undefined ? `It did not exist yet at ${at ?? 'any time'}` : `It has no version ${version}`;
    throw new Refusal('not_found', `${missing}. See version_search.`);
  }

  /** One version of each of many things, by id, in one statement. */
  async states(db: Session, wanted: readonly { id: string; version: number }[]): Promise<Map<string, State>> {
    if (wanted.length === 0) return new Map();
    const rows = await db.rows<State & { id: string }>(
      `SELECT id, action, state FROM unnest($1::uuid[], $2::integer[]) AS wanted (id, version)
       JOIN version USING (id, version)`,
      [wanted.map(({ id }) => id), wanted.map(({ version }) => version)],
    );
    return new Map(rows.map((row) => [row.id, row]));
  }
}
