import { busy, type Transaction } from '@remit/database';
import { quote } from '@remit/kernel';
import { tableOf, type Cells, type ObjectModel } from '../object/object-model.js';
import { refuseAll, type PlaceOf } from './record-input.js';

/** Refuses references to records that do not exist. No row is ever deleted, so one that is found stays. */
export async function checkReferences(
  tx: Transaction,
  model: ObjectModel,
  rows: readonly Cells[],
  placeOf: PlaceOf,
): Promise<void> {
  const problems: string[] = [];
  for (const { name, column, stored } of model.dimensions) {
    if (stored.targetId === undefined) continue;
    const ids = [...new Set(rows.map((cells) => cells[column] ?? null))].filter((id) => id !== null);
    if (ids.length === 0) continue;
    const found = await tx.rows<{ id: unknown }>(
      `SELECT id FROM ${tableOf(stored.targetId)} WHERE id = ANY ($1) AND NOT archived`,
      [ids],
    );
    const live = new Set(found.map(({ id }) => id));
    rows.forEach(({ [column]: id }, row) => {
      if (id && !live.has(id))
        problems.push(`${placeOf(row)}.${name} refers to ${quote(id)}, which is missing or archived.`);
    });
  }
  refuseAll('invalid', problems);
}

/** Names each new row that was left out because another record, old or new, has one of its unique values. */
export async function refuseDuplicates(
  tx: Transaction,
  model: ObjectModel,
  rows: readonly { id: string; cells: Cells }[],
  placeOf: PlaceOf,
): Promise<never> {
  const problems: string[] = [];
  for (const { name, column, sqlType } of model.dimensions.filter(({ stored }) => stored.unique)) {
    const clashes = await tx.rows<{ position: number }>(
      `SELECT position FROM unnest($1::uuid[], $2::${sqlType}[]) WITH ORDINALITY AS given (id, value, position)
       JOIN ${model.table} other ON other.${column} = given.value AND other.id <> given.id AND NOT other.archived
       ORDER BY position`,
      [rows.map(({ id }) => id), rows.map(({ cells }) => cells[column])],
    );
    for (const { position } of clashes) {
      const value = quote(rows[position - 1]?.cells[column]);
      problems.push(`${placeOf(position - 1)}.${name} must be unique, and another record has ${value}.`);
    }
  }
  refuseAll('taken', problems);
  // The record in the way has changed in the meantime.
  throw busy();
}
