import { isDeepStrictEqual } from 'node:util';
import { Injectable } from '@nestjs/common';
import { busy, Params, VersionStore, violatedUniqueIndex, type Revision } from '@remit/database';
import type { Call } from '@remit/pipeline';
import type { Dimension, Field } from '../dimension/dimension.js';
import type { ObjectModel } from '../object/object-model.js';
import { Objects } from '../object/objects.js';
import { ID, type Cells, type Row } from '../object/source.js';
import type { Operation, Permit } from '../permission/permit.js';
import { outsideRules, permitsToWrite, type Outcome } from '../permission/write-checks.js';
import { givenRows } from './given-rows.js';
import { duplicates, problemWith } from './record-constraints.js';
import type { Problem } from './record-input.js';

/** A record that the caller may know of, locked until the call ends. */
export interface Locked {
  /** All of it, with what is hidden from the caller. */
  readonly row: Row & { readonly archived: boolean };
  readonly seen: Cells;
  readonly permits: readonly Permit[];
}

/** A record's next version: the cells that differ, and whether it is then archived. */
export interface Edit {
  readonly record: Locked;
  readonly changes: Cells;
  readonly archived: boolean;
}

/** The cells of `wanted` that differ from those of `current`. */
export function differing(current: Cells, wanted: Cells): Cells {
  const changes: Cells = {};
  for (const column in wanted) {
    if (!isDeepStrictEqual(wanted[column], current[column] ?? null)) changes[column] = wanted[column];
  }
  return changes;
}

const setsCells = ({ changes }: Edit): boolean => Object.keys(changes).length > 0;
const revives = ({ record, archived }: Edit): boolean => record.row.archived && !archived;
const nextRow = ({ record, changes }: Edit): Row => ({ ...record.row, ...changes });

export const changesAnything = (edit: Edit): boolean => edit.archived !== edit.record.row.archived || setsCells(edit);

const operationsOf = (edit: Edit): Operation[] => [
  ...(setsCells(edit) ? ['update' as const] : []),
  ...(edit.archived === edit.record.row.archived ? [] : ['archive' as const]),
];

/** The unique dimensions in which some of these edits claim a value. */
const claimed = ({ whole }: ObjectModel, edits: readonly Edit[]): Dimension[] =>
  whole.dimensions.filter(
    ({ stored, column }) => stored.unique && edits.some((edit) => column in edit.changes || revives(edit)),
  );

/** What the definition has against a row. One that comes back from the archive has missed its changes. */
function objections(model: ObjectModel, edit: Edit, row: number): Problem[] {
  if (edit.archived) return [];
  const { record, changes } = edit;
  return model.whole.dimensions.flatMap((dimension) => {
    const { column } = dimension;
    if (!(column in changes) && !revives(edit)) return [];
    const value = column in changes ? changes[column] : record.row[column];
    const fits = dimension.adopt(value) !== undefined;
    const fault = fits ? dimension.objection(value) : dimension.complaint(value, '').trimStart();
    return fault ? problemWith(model, dimension, { row, code: 'invalid', fault }, column in record.seen) : [];
  });
}

/** Its diff has only what the writer sees, so a dry run shows them nothing new. History gets the whole row. */
function revisionOf(model: ObjectModel, edit: Edit): Revision {
  const { row, seen } = edit.record;
  const [before, after] = [model.valuesOf(seen), model.valuesOf({ ...seen, ...edit.changes })];
  const head = {
    ...{ id: row.id, label: model.labelOf(row.id, seen), version: row.version + 1 },
    ...{ state: model.whole.stateOf(nextRow(edit)), previous: model.whole.stateOf(row) },
  };
  if (edit.archived) return { ...head, action: 'archive', before };
  if (!revives(edit)) return { ...head, action: 'update', before, after };
  const [was, is] = [{ '(archived)': true }, { '(archived)': false }];
  return { ...head, action: 'update', before: { ...was, ...before }, after: { ...is, ...after } };
}

/** The one way to change existing records: lock them, vet the edits, apply them. Each step takes any number at once. */
@Injectable()
export class RecordEdits {
  constructor(
    private readonly objects: Objects,
    private readonly versions: VersionStore,
  ) {}

  /**
   * Locks records, in one order so that two calls cannot deadlock, and returns the definition that is true of them.
   * @param key Finds live records by a unique dimension in place of any by id.
   */
  async lock(
    call: Call,
    model: ObjectModel,
    values: readonly unknown[],
    key: Field = ID,
  ): Promise<{ model: ObjectModel; records: Map<string, Locked> }> {
    const { tx } = call;
    const { whole } = model;
    const params = new Params();
    const [rows, { version, shape }] = await Promise.all([
      tx.rows<Locked['row'] & { coverage: boolean[] }>(
        `SELECT archived, created_by, ${model.select(whole.columns)}, ${model.coverage(params)} AS coverage
         FROM ${whole.sql} WHERE ${key.column} = ANY (${params.add(values, `${key.sqlType}[]`)})
         ${key === ID ? '' : 'AND NOT archived'} AND ${model.covered(params)} ORDER BY id FOR UPDATE`,
        params.values,
      ),
      tx.one<{ version: number; shape: number }>('SELECT version, shape FROM object WHERE id = $1', [model.id]),
    ]);
    if (shape > whole.definition.shape) throw busy();
    // A column added since the call began would be missing from the new version. The lock now keeps out the next one.
    if (version > whole.definition.version) return this.lock(call, await this.objects.reopen(call, model), values, key);
    const records = new Map<string, Locked>();
    for (const row of rows) {
      const permits = model.permitsAt(row.coverage);
      records.set(row.id, { row, permits, seen: model.seen(row, permits) });
    }
    return { model, records };
  }

  /** What stands in the way of some edits. Permissions come first, so that a barred write learns nothing else. */
  async vet({ tx }: Call, model: ObjectModel, edits: readonly Edit[]): Promise<Problem[]> {
    const barred: Problem[] = [];
    const outcomes: Outcome[] = [];
    edits.forEach((edit, row) => {
      const permits = permitsToWrite(model, edit.record.permits, operationsOf(edit), Object.keys(edit.changes), row);
      if (!Array.isArray(permits)) barred.push(permits);
      else if (setsCells(edit)) outcomes.push({ row, permits, cells: () => nextRow(edit) });
    });
    if (barred.length > 0) return barred;
    const invalid = edits.flatMap((edit, row) => objections(model, edit, row));
    if (invalid.length > 0) return invalid;
    const outside = await outsideRules(tx, model, outcomes);
    const unique = claimed(model, edits);
    if (outside.length > 0 || unique.length === 0) return outside;
    const rows = edits.map((edit) => (edit.archived ? { id: edit.record.row.id } : nextRow(edit)));
    return duplicates(tx, model, unique, rows, (row, { column }) => column in (edits[row]?.record.seen ?? {}));
  }

  async apply(call: Call, model: ObjectModel, edits: readonly Edit[]): Promise<void> {
    if (edits.length === 0) return;
    const { tx } = call;
    const { whole } = model;
    const ids = edits.map(({ record }) => record.row.id);
    // A unique index is checked row by row, so rows that trade values first step out of it together.
    if (edits.length > 1 && claimed(model, edits).length > 0) {
      tx.send(`UPDATE ${whole.sql} SET archived = true WHERE id = ANY ($1) AND NOT archived`, [ids]);
    }
    const changed = whole.dimensions.filter(({ column }) => edits.some(({ changes }) => column in changes));
    const rows = edits.map(({ record: { row }, changes, archived }) => {
      const cells: Cells = { id: row.id, archived };
      for (const { column } of changed) cells[column] = column in changes ? changes[column] : row[column];
      return cells;
    });
    const params = new Params();
    const assignments = ['archived', ...changed.map(({ column }) => column)].map((name) => `${name} = given.${name}`);
    const updated = tx.rows(
      `UPDATE ${whole.sql} stored SET ${assignments.join(', ')}, version = version + 1, updated_at = now()
       FROM ${givenRows(changed, rows, params, ['archived boolean'])} WHERE stored.id = given.id`,
      params.values,
    );
    const revisions = edits.map((edit) => revisionOf(model, edit));
    this.versions.append(call, whole.subject, revisions);
    await updated.catch((error: unknown) => {
      // Another call took the value after the edits were vetted. A retry names it.
      throw violatedUniqueIndex(error) === undefined ? error : busy();
    });
  }
}
