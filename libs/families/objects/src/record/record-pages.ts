import { filterSql, lookAhead, Params } from '@remit/database';
import type { LargeSearch, Page } from '@remit/kernel';
import type { Call } from '@remit/pipeline';
import type { Field } from '../dimension/dimension.js';
import type { Row, Source } from '../object/source.js';
import { RecordOrder } from './record-order.js';
import { conditionsOf, explainReshaping, type Narrowing } from './record-query.js';
import type { RecordValues } from './record.shapes.js';

interface RecordSearch extends LargeSearch, Narrowing {
  readonly sort?: readonly string[];
  readonly cursor?: string;
  readonly archived?: boolean;
}

export async function pageOfRecords(
  call: Call,
  model: Source,
  search: RecordSearch,
  shown: readonly Field[] = model.dimensions,
): Promise<Page<RecordValues> & { next_cursor?: string }> {
  const { cursor } = search;
  const order = new RecordOrder(model, search.sort);
  const params = new Params();
  const query = {
    select: model.select([...shown, ...order.fields]),
    from: `${model.rows(params, search.archived ? 'archived' : 'live')} found`,
    where: conditionsOf(model, search, params),
    orderBy: order.sql,
    params,
    partial: model.limits !== undefined,
    after: cursor === undefined ? undefined : () => filterSql(order.after(cursor), params),
  };

  const { page, more } = await lookAhead<Row>(call.db, query, search).catch(explainReshaping);
  const last = more ? page.items.at(-1) : undefined;
  call.returned(page.items.length);
  return {
    ...page,
    items: page.items.map((row) => ({ id: row.id, version: row.version, values: model.valuesOf(row, shown) })),
    next_cursor: last && order.cursorAfter(last),
  };
}
