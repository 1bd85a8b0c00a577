import type { Statement, Transaction } from '@remit/database';
import { TYPES } from './dimension-types.js';
import type { StoredDimension } from './dimension.js';

/** Readers queue behind a waiting ALTER TABLE, so it gives up soon. */
export const TABLE_LOCK_MS = 500;

/** Keeps writers out of a table, so that what a check finds is still true at the commit. Reads go on. */
export function lockedRows(tx: Transaction, table: string): Transaction {
  tx.send(
    `SET LOCAL lock_timeout = ${TABLE_LOCK_MS}; LOCK ${table} IN EXCLUSIVE MODE; SET LOCAL lock_timeout TO DEFAULT`,
  );
  return tx;
}

export const addColumn = (objectId: string, { id, type, required, unique, indexed }: StoredDimension): Statement => ({
  text: 'SELECT add_record_column($1, $2, $3, $4, $5, $6)',
  values: [objectId, id, TYPES[type].sqlType, required, unique, indexed],
});

/** Brings a column's type, constraint and index into line with its dimension. */
export const alterColumn = (objectId: string, dimension: StoredDimension): Statement => ({
  ...addColumn(objectId, dimension),
  text: 'SELECT alter_record_column($1, $2, $3, $4, $5, $6)',
});
