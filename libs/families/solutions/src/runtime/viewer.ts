import { Params } from '@remit/database';
import { Refusal, type JsonObject } from '@remit/kernel';
import { attempt, View, type Reach, type Reaching, type RecordValues, type Row, type Source } from '@remit/objects';
import type { Call } from '@remit/pipeline';
import type { Model } from '../model/model.js';
import { commonScope } from '../model/templates.js';

export interface TitledRecord extends RecordValues {
  readonly title: string;
}

/** The result of some work, or nothing if it is refused, as it is where it meets something closed to the caller. */
export function ifOpen<Result>(work: () => Result): Result | undefined {
  const result = attempt(work);
  return result instanceof Refusal ? undefined : result;
}

/** Names what a call has read, for its audit row and for the guard on its stored result. */
export function concern(call: Call, { name, limits = 'none' }: Source): void {
  call.concerns({ object: name, limits: `${limits} ${name}` });
}

/** Reads records for one person. A solution has no rights of its own: every read goes through their reach. */
export class Viewer {
  /** What their templates are filled from. */
  readonly scope: JsonObject;

  constructor(
    readonly call: Reaching,
    readonly model: Model,
    readonly reach: Reach,
  ) {
    this.scope = commonScope(call.caller.person, new Date().toISOString());
  }

  source(name: string): Source | undefined {
    return this.reach.object(name) ?? this.reach.view(name);
  }

  /** Those of these records that the caller sees and that match a filter. One on what is closed to them matches none. */
  async matching(source: Source, where: JsonObject, ids: readonly unknown[]): Promise<string[]> {
    const view = ifOpen(() => this.view(source, { dimensions: ['id'], where: { and: [where, { id: { in: ids } }] } }));
    if (!view) return [];
    const params = new Params();
    return (await this.call.db.rows<Row>(`SELECT id FROM ${view.rows(params)} found`, params.values)).map(
      ({ id }) => id,
    );
  }

  view(source: Source, query: Parameters<typeof View.of>[2]): View {
    return View.of(source.name, source, query, (id) => this.reach.target(id));
  }

  async row(source: Source, id: string): Promise<Row | undefined> {
    const params = new Params();
    return this.call.db.first(
      `SELECT ${source.select()} FROM ${source.rows(params)} found WHERE id = ${params.add(id)}`,
      params.values,
    );
  }

  async record(name: string, id: string): Promise<TitledRecord> {
    const object = this.reach.object(name);
    const row = object && (await this.row(object, id));
    if (!row) throw new Refusal('not_found', 'There is no such record that you may see. It may have been archived.');
    return { id, version: row.version, values: object.valuesOf(row), title: object.labelOf(id, row) };
  }
}
