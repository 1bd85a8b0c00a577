import { LIMITS, type LargeSearch, type Page } from '@remit/kernel';
import type { QueryResultRow } from 'pg';
import type { Session } from './session.js';
import { allOf, type Params } from './sql.js';

export interface ListQuery {
  readonly select: string;
  readonly from: string;
  readonly where: readonly string[];
  readonly orderBy: string;
  /** The values of the placeholders in `from` and `where`. */
  readonly params: Params;
  /** Skips to a cursor's place. Unlike `where`, it does not change the total. */
  readonly after?: (params: Params) => string;
  /** True if some rows or values are closed to the caller. The planner's estimate would tell of those too. */
  readonly partial?: boolean;
  /** True if the best plan depends on the values, since some match most rows and others none. */
  readonly skewed?: boolean;
}

interface Plan {
  readonly 'QUERY PLAN': readonly { readonly Plan: { readonly 'Plan Rows': number } }[];
}

/** One page of a query and the number of its matches, in one round trip unless there are too many to count. */
export async function pageFrom<Row extends QueryResultRow>(
  db: Session,
  query: ListQuery,
  search: LargeSearch,
): Promise<Page<Row>> {
  const { page } = await lookAhead<Row>(db, query, search);
  for (const row of page.items) delete row.total_count;
  return page;
}

/** The same, and whether any row follows the page. Each row still has the column `total_count`. */
export async function lookAhead<Row extends QueryResultRow>(
  db: Session,
  { select, from, where, orderBy, params, after, partial, skewed }: ListQuery,
  { page, per_page, exact_total }: LargeSearch,
): Promise<{ page: Page<Row>; more: boolean }> {
  const matches = `FROM ${from} WHERE ${allOf(where)}`;
  const matchValues = [...params.values];
  const count = `SELECT count(*) FROM (SELECT ${matches} LIMIT ${exact_total ? 'ALL' : LIMITS.exactCount + 1}) counted`;
  // A literal LIMIT lets PostgreSQL keep one good plan instead of planning each call.
  const { rows } = await db.query<Row & { total_count?: number }>({
    text: `SELECT ${select}, (${count}) AS total_count ${matches} ${after ? `AND ${after(params)}` : ''}
     ORDER BY ${orderBy} LIMIT ${per_page + 1} ${page > 1 ? `OFFSET ${params.add((page - 1) * per_page)}` : ''}`,
    values: params.values,
    prepare: !skewed,
  });

  let total = rows[0]?.total_count ?? 0;
  if (rows.length === 0 && (page > 1 || after)) total = (await db.one<{ count: number }>(count, matchValues)).count;
  const found = { items: rows.slice(0, per_page), page, per_page, total_count: total };
  const more = rows.length > per_page;
  if (exact_total || total <= LIMITS.exactCount) return { page: found, more };
  if (partial) return { page: { ...found, total_is_estimate: true }, more };

  const plan = await db.one<Plan>(`EXPLAIN (FORMAT JSON) SELECT ${matches}`, matchValues);
  const estimate = Math.max(total, plan['QUERY PLAN'][0]?.Plan['Plan Rows'] ?? 0);
  return { page: { ...found, total_count: estimate, total_is_estimate: true }, more };
}
