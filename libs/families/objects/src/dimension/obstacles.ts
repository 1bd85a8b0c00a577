import type { Transaction } from '@remit/database';
import { listProblems, quote, Refusal } from '@remit/kernel';
import type { ObjectTable } from '../object/object-table.js';
import { lockedRows } from './column-ddl.js';
import type { Dimension } from './dimension.js';

const BATCH = 10_000;
const NAMED = 20;

interface Stored {
  readonly id: string;
  readonly value: unknown;
  readonly archived: boolean;
}

/** The values are judged by the code that judges writes, a batch at a time, until enough are found to name. */
async function misfits(tx: Transaction, table: ObjectTable, old: Dimension, next: Dimension): Promise<string[]> {
  // An archived record must convert with its column. The other constraints meet it when it comes back.
  const which = old.sqlType === next.sqlType ? 'NOT archived' : 'true';
  const problems: string[] = [];
  let rows: Stored[] = [];
  do {
    rows = await tx.rows<Stored>(
      `SELECT id, archived, ${old.column} AS value FROM ${table.sql} WHERE ${which} AND id > $1 ORDER BY id LIMIT ${BATCH}`,
      [rows.at(-1)?.id ?? '00000000-0000-0000-0000-000000000000'],
    );
    for (const { id, value, archived } of rows) {
      const adopted = next.adopt(value);
      const record = `The ${archived ? 'archived ' : ''}record ${id}`;
      const objection = adopted === undefined || archived ? undefined : next.objection(adopted);
      if (adopted === undefined) problems.push(`${record} has ${quote(value)}, which would not stay the same.`);
      else if (objection)
        problems.push(`${record} has ${value === null ? 'no value' : quote(value)}, and ${next.name} ${objection}`);
    }
  } while (rows.length === BATCH && problems.length < NAMED);
  return problems;
}

async function repeats(tx: Transaction, table: ObjectTable, old: Dimension, next: Dimension): Promise<string[]> {
  // As text 1.5 and 1.50 differ, and as numbers they do not.
  const compared = next.sqlType === 'numeric' || next.sqlType === 'text' ? `::text::${next.sqlType}` : '';
  const rows = await tx.rows<{ ids: string[] }>(
    `SELECT (array_agg(id ORDER BY id))[:5] AS ids FROM ${table.sql} WHERE NOT archived AND ${old.column} IS NOT NULL
     GROUP BY ${old.column}${compared} HAVING count(*) > 1 ORDER BY 1 LIMIT ${NAMED}`,
  );
  return rows.map(({ ids }) => `The records ${ids.join(', ')} have the same value.`);
}

/** Whether a value that fits the old dimension might not fit the new one. */
export const narrows = (old: Dimension, next: Dimension): boolean =>
  old.type !== next.type ||
  old.options.some((option) => !next.options.includes(option)) ||
  (['required', 'unique', 'indexed'] as const).some((rule) => next.stored[rule] && !old.stored[rule]);

/** Refuses a change to a dimension that would lose or break a value, and names the records in the way. */
export async function checkRecords(
  tx: Transaction,
  table: ObjectTable,
  old: Dimension,
  next: Dimension,
): Promise<void> {
  const refuse = (problems: readonly string[]): void => {
    if (problems.length === 0) return;
    throw new Refusal('invalid', `Nothing was changed, since records stand in the way. ${listProblems(problems)}`);
  };
  refuse(await misfits(lockedRows(tx, table.sql), table, old, next));
  if (next.stored.unique) refuse(await repeats(tx, table, old, next));
}
