import { isDeepStrictEqual } from 'node:util';
import { Injectable } from '@nestjs/common';
import { VersionStore, violatedUniqueIndex, type Transaction } from '@remit/database';
import { quote, Refusal, type JsonObject } from '@remit/kernel';
import type { Call } from '@remit/pipeline';
import type { Dimension } from '../dimension/dimension.js';
import { ObjectModel, type Cells, type Row } from '../object/object-model.js';
import { ObjectDefinition } from '../object/object.entity.js';
import { checkReferences, refuseDuplicates } from './record-constraints.js';
import { readCells, refuseAll, type PlaceOf } from './record-input.js';
import type { RecordOutcome, RecordValues } from './record.shapes.js';

interface LockedRow extends Row {
  archived: boolean;
}

const typedColumns = (dimensions: readonly Dimension[]): string[] =>
  dimensions.map(({ column, sqlType }) => `${column} ${sqlType}`);

const cellsOf = ({ dimensions }: ObjectModel, row: Cells): Cells =>
  Object.fromEntries(dimensions.flatMap(({ column }) => (row[column] === null ? [] : [[column, row[column]]])));

export const noRecord = (model: ObjectModel, id: string): string =>
  `${model.name} has no record ${id}, or it is archived.`;

/** Every write to records. Each leaves a version, and each is one statement however many rows it has. */
@Injectable()
export class RecordWrites {
  constructor(private readonly versions: VersionStore) {}

  async insert(
    call: Call,
    model: ObjectModel,
    given: readonly JsonObject[],
    placeOf: PlaceOf,
  ): Promise<RecordValues[]> {
    const { tx } = call;
    const all = readCells(model, given, placeOf, true);
    await checkReferences(tx, model, all, placeOf);

    const rows = all.map((cells) => ({ id: call.newId(), cells, values: model.valuesOf(cells) }));
    const columns = ['id', ...model.dimensions.map(({ column }) => column)].join(', ');
    const hasUnique = model.dimensions.some(({ stored }) => stored.unique);
    const text = `INSERT INTO ${model.table} (created_by, ${columns}) SELECT $1, ${columns}
      FROM json_to_recordset($2) AS given (${['id uuid', ...typedColumns(model.dimensions)].join(', ')})`;
    const values = [call.caller.person.id, JSON.stringify(rows.map(({ id, cells }) => ({ id, ...cells })))];

    // Only a unique value can need an explanation. Otherwise nothing waits for the insert before the commit does.
    const inserted = hasUnique ? tx.query({ text: `${text} ON CONFLICT DO NOTHING`, values }) : tx.send(text, values);
    this.versions.append(
      call,
      model.subject,
      rows.map(({ id, cells, values: after }) => ({
        action: 'create',
        id,
        label: model.labelOf(id, cells),
        version: 1,
        after,
        state: cells,
      })),
    );
    if (inserted && (await inserted).rowCount !== rows.length) await refuseDuplicates(tx, model, rows, placeOf);
    return rows.map((row) => ({ id: row.id, version: 1, values: row.values }));
  }

  async update(
    call: Call,
    known: ObjectModel,
    id: string,
    values: JsonObject,
    expectedVersion?: number,
  ): Promise<RecordValues> {
    const { tx } = call;
    const { model, rows } = await this.lock(tx, known, [id]);
    const row = rows.get(id);
    const [given = {}] = readCells(model, [values], () => 'values', false);
    if (!row || row.archived) throw new Refusal('not_found', noRecord(model, id));
    if (expectedVersion !== undefined && expectedVersion !== row.version) {
      throw new Refusal('stale', `The record is at version ${row.version}, not ${expectedVersion}. Read it again.`);
    }

    const changed = model.dimensions.filter(
      ({ column }) => column in given && !isDeepStrictEqual(given[column], row[column]),
    );
    const before = model.valuesOf(row);
    if (changed.length === 0) return { id, version: row.version, values: before };
    const changes = Object.fromEntries(changed.map(({ column }) => [column, given[column]]));
    await checkReferences(tx, model, [changes], () => 'values');

    const assignments = changed.map(({ column }) => `${column} = given.${column}`).join(', ');
    await tx
      .rows(
        `UPDATE ${model.table} SET ${assignments}, version = version + 1, updated_at = now()
         FROM json_to_record($2) AS given (${typedColumns(changed).join(', ')}) WHERE id = $1`,
        [id, JSON.stringify(changes)],
      )
      .catch((error: unknown) => {
        const clash = changed.find(({ column }) => violatedUniqueIndex(error)?.endsWith(`_${column}_unique`));
        if (!clash) throw error;
        throw new Refusal(
          'taken',
          `values.${clash.name} must be unique, and another record has ${quote(given[clash.column])}.`,
        );
      });

    const state = cellsOf(model, { ...row, ...changes });
    const [version, after] = [row.version + 1, model.valuesOf(state)];
    this.versions.append(call, model.subject, [
      {
        action: 'update',
        id,
        label: model.labelOf(id, row),
        version,
        before,
        after,
        state,
        previous: cellsOf(model, row),
      },
    ]);
    return { id, version, values: after };
  }

  async archive(call: Call, known: ObjectModel, ids: readonly string[]): Promise<RecordOutcome[]> {
    const distinct = [...new Set(ids)];
    const { model, rows } = await this.lock(call.tx, known, distinct);
    refuseAll(
      'not_found',
      distinct.filter((id) => !rows.has(id)).map((id) => `${model.name} has no record ${id}.`),
    );

    const found = distinct.flatMap((id) => rows.get(id) ?? []);
    const live = found.filter(({ archived }) => !archived);
    call.tx.send(
      `UPDATE ${model.table} SET archived = true, version = version + 1, updated_at = now() WHERE id = ANY ($1)`,
      [live.map(({ id }) => id)],
    );
    this.versions.append(
      call,
      model.subject,
      live.map((row) => ({
        ...{ action: 'archive' as const, id: row.id, label: model.labelOf(row.id, row), version: row.version + 1 },
        before: model.valuesOf(row),
        state: cellsOf(model, row),
        previous: cellsOf(model, row),
      })),
    );
    return found.map(({ id, version, archived }) =>
      archived ? { id, version, outcome: 'unchanged' } : { id, version: version + 1, outcome: 'archived' },
    );
  }

  /** Locks rows, in one order so that two calls cannot deadlock, and returns the definition that is true of them. */
  private async lock(
    tx: Transaction,
    model: ObjectModel,
    ids: readonly string[],
  ): Promise<{ model: ObjectModel; rows: Map<string, LockedRow> }> {
    const [rows, { version }] = await Promise.all([
      tx.rows<LockedRow>(
        `SELECT archived, ${model.select()} FROM ${model.table} WHERE id = ANY ($1) ORDER BY id FOR UPDATE`,
        [ids],
      ),
      tx.one<{ version: number }>('SELECT version FROM object WHERE id = $1', [model.id]),
    ]);
    // A column added since the call began would be missing from the new version. The lock now keeps out the next one.
    if (version > model.definition.version) {
      return this.lock(tx, new ObjectModel(await tx.orm.findOneByOrFail(ObjectDefinition, { id: model.id })), ids);
    }
    return { model, rows: new Map(rows.map((row) => [row.id, row])) };
  }
}
