import { Params } from '@remit/database';
import type { Change } from '@remit/kernel';
import type { Call } from '@remit/pipeline';
import type { Dimension } from '../dimension/dimension.js';
import type { ObjectModel } from '../object/object-model.js';
import type { ObjectTable } from '../object/object-table.js';
import type { Reach } from '../object/reach.js';
import type { Cells, Row } from '../object/source.js';
import { givenRows } from '../record/given-rows.js';

type Covered = Row & { coverage: boolean[] };

const closed = (change: Change): Change => ({ ...change, label: change.id, created_by: undefined, fields: [] });

const stewards = ({ seat }: Call, { definition }: ObjectTable): boolean =>
  definition.stewards !== null && seat.groups.includes(definition.stewards);

/** A diff has the names of its day, so a name stands for every dimension that has had it. */
const bearersOf = ({ columns }: ObjectTable, name: string): Dimension[] =>
  columns.filter(({ stored }) => stored.name === name || stored.formerly?.includes(name));

function proposedRow(table: ObjectTable, { id, created_by, fields }: Change): Cells {
  const cells = fields.flatMap(({ name, after }) =>
    bearersOf(table, name).map((dimension) => [dimension.column, dimension.adopt(after)] as const),
  );
  return { id, created_by, ...Object.fromEntries(cells) };
}

/** The rows of some changes that the caller's permits cover: as they stand, or as proposed if they do not exist yet. */
async function coveredRows(
  { db }: Call,
  model: ObjectModel,
  changes: readonly Change[],
): Promise<Map<string, Covered>> {
  const { whole } = model;
  const params = new Params();
  const columns = ['id', 'created_by', ...whole.dimensions.map(({ column }) => column)].join(', ');
  const proposed = changes.filter(({ action }) => action === 'create').map((change) => proposedRow(whole, change));
  const ids = changes.map(({ id }) => id);
  const rows = await db.rows<Covered>(
    `WITH stored AS (SELECT ${columns} FROM ${whole.sql} WHERE id = ANY (${params.add(ids)}))
     SELECT ${columns}, ${model.coverage(params)} AS coverage FROM (
       TABLE stored UNION ALL
       SELECT ${columns} FROM ${givenRows(whole.dimensions, proposed, params, ['created_by uuid'])}
       WHERE id NOT IN (SELECT id FROM stored)) judged`,
    params.values,
  );
  return new Map(rows.filter(({ coverage }) => coverage.includes(true)).map((row) => [row.id, row]));
}

async function redactorFor(
  call: Call,
  reach: Reach,
  object: string,
  diff: readonly Change[],
): Promise<(change: Change) => Change> {
  const tables = reach.bearers(object);
  const isOpen = (table: ObjectTable): boolean => {
    const model = reach.modelOf(table);
    return stewards(call, table) || (model !== undefined && model.limits === undefined);
  };
  if (tables.length > 0 && tables.every(isOpen)) return (change) => change;
  const model = tables.length === 1 && tables[0] ? reach.modelOf(tables[0]) : undefined;
  if (!model) return closed;

  const changes = diff.filter((change) => change.object === object);
  const rows = await coveredRows(call, model, changes);
  return (change) => {
    const row = rows.get(change.id);
    if (!row) return closed(change);
    const permits = model.permitsAt(row.coverage);
    const seen = (dimension: Dimension): boolean =>
      !dimension.stored.removed && permits.some((permit) => permit.sees(dimension));
    const fields = change.fields.filter(({ name }) => bearersOf(model.whole, name).every(seen));
    return { ...change, label: model.labelOf(change.id, model.seen(row, permits)), fields };
  };
}

/** A definition names every dimension and what each group may do, which only its stewards need to know. */
function redactDefinition(call: Call, reach: Reach, change: Change): Change {
  if (change.kind === 'view') return { ...change, fields: [] };
  const table = change.kind === 'object' ? reach.bearers(change.id)[0] : undefined;
  if (!table || stewards(call, table)) return change;
  const model = reach.modelOf(table);
  return model ? { ...change, fields: model.limits === undefined ? change.fields : [] } : closed(change);
}

/** A diff without the values that are closed to the caller. An object's stewards see all that they have to judge. */
export async function redact(call: Call, reach: Reach, diff: readonly Change[]): Promise<Change[]> {
  if (reach.designs) return [...diff];
  const redactors = new Map<string | undefined, (change: Change) => Change>();
  for (const object of new Set(diff.flatMap((change) => change.object ?? []))) {
    redactors.set(object, await redactorFor(call, reach, object, diff));
  }
  return diff.map((change) => redactors.get(change.object)?.(change) ?? redactDefinition(call, reach, change));
}
