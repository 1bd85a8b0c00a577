import { Injectable } from '@nestjs/common';
import { Refusal, type JsonObject } from '@remit/kernel';
import type { Call } from '@remit/pipeline';
import type { ObjectModel } from '../object/object-model.js';
import { Objects } from '../object/objects.js';
import type { Source } from '../object/source.js';
import { danglingReferences } from './record-constraints.js';
import { changesAnything, differing, RecordEdits, type Edit, type Locked } from './record-edits.js';
import { readCells, refuseAll, refuseProblems, type PlaceOf } from './record-input.js';
import { RecordInserts } from './record-inserts.js';
import { UpsertKey } from './upsert-key.js';
import type { RecordOutcome, RecordValues } from './record.shapes.js';

export const noRecord = ({ name }: Source, id: string): string => `${name} has no record ${id}, or it is archived.`;

export function checkVersion({ row }: Locked, expected: number | undefined): void {
  if (expected === undefined || expected === row.version) return;
  throw new Refusal('stale', `The record is at version ${row.version}, not ${expected}. Read it again.`);
}

export function resultOf(model: ObjectModel, edit: Edit): RecordValues {
  const { row, seen } = edit.record;
  const version = row.version + (changesAnything(edit) ? 1 : 0);
  return { id: row.id, version, values: model.valuesOf({ ...seen, ...edit.changes }) };
}

function outcomeOf(edit: Edit): RecordOutcome {
  const { id, version } = edit.record.row;
  if (!changesAnything(edit)) return { id, version, outcome: 'unchanged' };
  return { id, version: version + 1, outcome: edit.archived ? 'archived' : 'updated' };
}

/** Writes to records from what a caller gave. Each leaves a version, and applies to all its rows or to none. */
@Injectable()
export class RecordWrites {
  constructor(
    private readonly objects: Objects,
    private readonly inserts: RecordInserts,
    private readonly edits: RecordEdits,
  ) {}

  insert(call: Call, model: ObjectModel, given: readonly JsonObject[], placeOf: PlaceOf): Promise<RecordValues[]> {
    model.demand('create');
    const cells = readCells(model, given, placeOf, () => true);
    return this.inserts.insert(call, model, cells, placeOf);
  }

  async update(
    call: Call,
    known: ObjectModel,
    id: string,
    values: JsonObject,
    expected?: number,
  ): Promise<RecordValues> {
    known.demand('update');
    const { model, records } = await this.edits.lock(call, known, [id]);
    const record = records.get(id);
    const placeOf = (): string => 'values';
    const [given = {}] = readCells(model, [values], placeOf, () => false);
    if (!record || record.row.archived) throw new Refusal('not_found', noRecord(model, id));
    checkVersion(record, expected);
    // Compared with what the caller sees, so that "unchanged" cannot confirm a guess at a hidden value.
    const edit = { record, changes: differing(record.seen, given), archived: false };
    await this.write(call, model, [edit], placeOf);
    return resultOf(model, edit);
  }

  async archive(call: Call, known: ObjectModel, ids: readonly string[]): Promise<RecordOutcome[]> {
    known.demand('archive');
    const distinct = [...new Set(ids)];
    const { model, records } = await this.edits.lock(call, known, distinct);
    const missing = distinct.filter((id) => !records.has(id)).map((id) => `${model.name} has no record ${id}.`);
    refuseAll('not_found', missing);
    const found = distinct.flatMap((id) => records.get(id) ?? []);
    const edits = found.map((record) => ({ record, changes: {}, archived: true }));
    await this.write(call, model, edits, (row) => `ids[${ids.indexOf(distinct[row] ?? '')}]`);
    return edits.map(outcomeOf);
  }

  /**
   * Updates the records that have the rows' keys, and creates the others.
   * @param keyName A unique dimension, or `id`, in which case a row without one is new.
   */
  async upsert(
    call: Call,
    known: ObjectModel,
    keyName: string,
    given: readonly JsonObject[],
    placeOf: PlaceOf,
  ): Promise<RecordOutcome[]> {
    const key = new UpsertKey(known, keyName, given, placeOf);
    // A record that does not exist yet has no row to lock.
    call.tx.lock(`upsert ${known.id}`);
    const { model, records } = await this.edits.lock(call, known, key.values, key.field);
    const matches = key.match(records);
    const all = readCells(model, key.rows, placeOf, (row) => !matches[row]);

    const rows = all.map((cells, row) => ({ row, cells, record: matches[row] }));
    const fresh = rows.filter(({ record }) => !record);
    const edits = rows.flatMap(({ row, cells, record }) =>
      record ? { row, record, changes: key.without(differing(record.seen, cells)), archived: false } : [],
    );
    // Updates go first, since they can free a unique value that a new record takes.
    await this.write(call, model, edits, (nth) => placeOf(edits[nth]?.row ?? nth));
    const cells = fresh.map((row) => row.cells);
    const created = await this.inserts.insert(call, model, cells, (nth) => placeOf(fresh[nth]?.row ?? nth));

    const outcomes: RecordOutcome[] = [];
    for (const edit of edits) outcomes[edit.row] = outcomeOf(edit);
    created.forEach(({ id, version }, nth) => (outcomes[fresh[nth]?.row ?? nth] = { id, version, outcome: 'created' }));
    return outcomes;
  }

  private async write(call: Call, model: ObjectModel, all: readonly Edit[], placeOf: PlaceOf): Promise<void> {
    const real = all.flatMap((edit, row) => (changesAnything(edit) ? { ...edit, row } : []));
    const placeOfReal: PlaceOf = (nth) => placeOf(real[nth]?.row ?? nth);
    refuseProblems(await this.edits.vet(call, model, real), placeOfReal);
    const changes = real.map((edit) => edit.changes);
    refuseProblems(await danglingReferences(call.tx, () => this.objects.reach(call), model, changes), placeOfReal);
    await this.edits.apply(call, model, real);
  }
}
