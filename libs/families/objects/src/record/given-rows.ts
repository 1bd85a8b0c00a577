import type { Params } from '@remit/database';
import type { Field } from '../dimension/dimension.js';
import type { Cells } from '../object/source.js';

/** Text sorts here as it does in the table, so that a rule says the same of a row before and after it is stored. */
const typed = ({ column, sqlType }: Field): string =>
  `${column} ${sqlType}${sqlType === 'text' ? ' COLLATE "und-x-icu"' : ''}`;

/** Rows from memory as the table `given`, with an id, these fields and any further columns. It takes one parameter. */
export function givenRows(
  fields: readonly Field[],
  rows: readonly Cells[],
  params: Params,
  more: readonly string[] = [],
): string {
  const columns = ['id uuid', ...more, ...fields.map(typed)].join(', ');
  return `json_to_recordset(${params.add(JSON.stringify(rows))}) AS given (${columns})`;
}
