import { Params, type Session } from '@remit/database';
import { quote } from '@remit/kernel';
import type { Dimension } from '../dimension/dimension.js';
import type { ObjectModel } from '../object/object-model.js';
import type { Reach } from '../object/reach.js';
import type { Cells } from '../object/source.js';
import { givenRows } from './given-rows.js';
import type { Problem } from './record-input.js';

/** A problem with one value. It shows neither the value nor the dimension's name to a caller who may not see them. */
export function problemWith(
  model: ObjectModel,
  dimension: Dimension,
  problem: Omit<Problem, 'dimension'>,
  seen = model.find(dimension.name) !== undefined,
): Problem {
  if (seen) return { ...problem, dimension: dimension.name };
  return { row: problem.row, code: 'forbidden', fault: 'needs a change that your groups may not make. Ask an admin.' };
}

async function liveIds(db: Session, target: ObjectModel | undefined, ids: readonly unknown[]): Promise<Set<unknown>> {
  if (!target) return new Set();
  const params = new Params();
  const text = `SELECT id FROM ${target.rows(params)} target WHERE id = ANY (${params.add(ids)})`;
  return new Set((await db.rows<{ id: string }>(text, params.values)).map(({ id }) => id));
}

/** References to records that do not exist for this caller. No row is ever deleted, so one that is found stays. */
export async function danglingReferences(
  db: Session,
  reach: () => Promise<Reach>,
  model: ObjectModel,
  rows: readonly Cells[],
): Promise<Problem[]> {
  const problems: Problem[] = [];
  for (const { name, column, targetId } of model.dimensions) {
    if (targetId === undefined) continue;
    const ids = [...new Set(rows.map((cells) => cells[column] ?? null))].filter((id) => id !== null);
    if (ids.length === 0) continue;
    const live = await liveIds(db, (await reach()).target(targetId), ids);
    rows.forEach(({ [column]: id }, row) => {
      if (!id || live.has(id)) return;
      const fault = `refers to ${quote(id)}, which is missing or archived.`;
      problems.push({ row, code: 'invalid', dimension: name, fault });
    });
  }
  return problems;
}

/**
 * The rows that would share a unique value with an earlier one of them, or with a record that is not among them.
 * @param rows Each with its id and its cells as they will be. One that will be archived has only its id.
 * @param sees Whether the caller may be told a row's value.
 */
export async function duplicates(
  db: Session,
  model: ObjectModel,
  dimensions: readonly Dimension[],
  rows: readonly Cells[],
  sees: (row: number, dimension: Dimension) => boolean = () => true,
): Promise<Problem[]> {
  const problems: Problem[] = [];
  for (const dimension of dimensions) {
    const { column } = dimension;
    const params = new Params();
    const values = rows.map((cells, row) => ({ id: cells.id, row, [column]: cells[column] }));
    const clashes = await db.rows<{ row: number }>(
      `WITH given AS (SELECT * FROM ${givenRows([dimension], values, params, ['"row" integer'])})
       SELECT "row" FROM (
         SELECT "row", row_number() OVER (PARTITION BY ${column} ORDER BY "row") AS nth FROM given
         WHERE ${column} IS NOT NULL) ranked WHERE nth > 1
       UNION SELECT "row" FROM given JOIN ${model.whole.sql} other USING (${column})
         WHERE NOT other.archived AND other.id NOT IN (SELECT id FROM given)
       ORDER BY 1`,
      params.values,
    );
    for (const { row } of clashes) {
      const fault = `must be unique, and another record has ${quote(rows[row]?.[column])}.`;
      problems.push(problemWith(model, dimension, { row, code: 'taken', fault }, sees(row, dimension)));
    }
  }
  return problems;
}
