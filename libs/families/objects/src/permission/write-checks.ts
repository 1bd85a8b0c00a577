import { Params, type Session } from '@remit/database';
import type { ObjectModel } from '../object/object-model.js';
import type { Cells } from '../object/source.js';
import { givenRows } from '../record/given-rows.js';
import { problemWith } from '../record/record-constraints.js';
import type { Problem } from '../record/record-input.js';
import type { Operation, Permit } from './permit.js';

export const OUTSIDE_RULE = 'would put the record outside the rows that your groups may write. Ask an admin.';

/**
 * The permits under which one row can be written, or why there is none. One permit has to allow the whole write, so
 * that two groups never add up to more than either was given.
 * @param among The permits that cover the row as it stands.
 * @param columns The columns that the write sets.
 */
export function permitsToWrite(
  model: ObjectModel,
  among: readonly Permit[],
  operations: readonly Operation[],
  columns: readonly string[],
  row: number,
): Permit[] | Problem {
  const allowing = among.filter((permit) => operations.every((operation) => permit.allows(operation)));
  const setting = allowing.filter((permit) => columns.every((column) => permit.sets(column)));
  if (setting.length > 0) return setting;
  const [first] = allowing;
  const barred = first && model.whole.dimensions.find(({ column }) => columns.includes(column) && !first.sets(column));
  if (barred) return problemWith(model, barred, { row, code: 'forbidden', fault: 'is read-only for you.' });
  const fault = `concerns a record that your groups may not ${operations.join(' and ')}. Ask an admin.`;
  return { row, code: 'forbidden', fault };
}

export interface Outcome {
  readonly row: number;
  /** The row as it will be, with its id and `created_by`. */
  readonly cells: () => Cells;
  readonly permits: readonly Permit[];
}

/** The rows that would end up outside the rule of each permit under which they are written. */
export async function outsideRules(db: Session, model: ObjectModel, outcomes: readonly Outcome[]): Promise<Problem[]> {
  const ruled = outcomes.filter(({ permits }) => permits.every(({ rule }) => rule));
  if (ruled.length === 0) return [];
  const params = new Params();
  const rows = ruled.map(({ cells }, nth) => ({ ...cells(), nth }));
  const judged = await db.rows<{ coverage: boolean[] }>(
    `SELECT ${model.coverage(params)} AS coverage
     FROM ${givenRows(model.whole.dimensions, rows, params, ['created_by uuid', 'nth integer'])} ORDER BY nth`,
    params.values,
  );
  return ruled
    .filter(({ permits }, nth) => !model.permitsAt(judged[nth]?.coverage ?? []).some((of) => permits.includes(of)))
    .map(({ row }) => ({ row, code: 'forbidden', fault: OUTSIDE_RULE }));
}
