import { allOf, Params } from '@remit/database';
import { Default, Doc, IsListOf, IsMap, IsName, LIMITS, PageOf, Tool, type JsonObject } from '@remit/kernel';
import type { Call, Handler } from '@remit/pipeline';
import { ArrayMaxSize, IsInt, IsOptional, Max, Min } from 'class-validator';
import { Objects } from '../object/objects.js';
import type { Row } from '../object/source.js';
import { RecordOrder } from '../record/record-order.js';
import { conditionsOf, explainReshaping } from '../record/record-query.js';
import { View } from './view.js';
import { Grouping } from './view.shapes.js';

class AggregateRecords extends Grouping {
  @Doc('The name of an object or a view.') @IsName() readonly object!: string;
  @Doc('A filter on the groups, such as {"count": {"gt": 1}}.') @IsOptional() @IsMap() readonly having?: JsonObject;

  @Doc('Names of the result to sort by; "-sum_amount" sorts downwards. Default: as in group_by.')
  @IsOptional()
  @IsListOf({ type: 'string' })
  @ArrayMaxSize(10)
  readonly sort?: readonly string[];

  @Doc('The page, from 1.') @Default(1) @IsInt() @Min(1) @Max(1_000_000) readonly page!: number;
  @Doc('Groups on a page.') @Default(LIMITS.perPage) @IsInt() @Min(1) @Max(LIMITS.perPage) readonly per_page!: number;
}

class Figures {
  @Doc('The values that its records share, as named in group_by.') @IsMap() readonly group!: JsonObject;
  @Doc('Its aggregates by name. Those of no value at all are null, and counts 0.')
  @IsMap()
  readonly values!: JsonObject;
}

class FiguresPage extends PageOf(Figures) {}

@Tool({
  name: 'record_aggregate',
  summary: 'Count, sum, average, minimum and maximum over the records of an object or a view, in all or by group.',
  effect: 'read',
  level: 'allow',
  permission: 'records:read',
  input: AggregateRecords,
  output: FiguresPage,
  whenCut: 'Ask again with a smaller per_page.',
  refuses: ['not_found'],
  example: {
    object: 'invoice',
    group_by: ['status'],
    aggregates: [{ function: 'count' }, { function: 'sum', dimension: 'amount' }],
  },
})
export class AggregateRecordsTool implements Handler<AggregateRecords, FiguresPage> {
  constructor(private readonly objects: Objects) {}

  async run(input: AggregateRecords, call: Call): Promise<FiguresPage> {
    const { object, where, group_by = [], having, sort, page, per_page } = input;
    const source = await this.objects.read(call, object);
    const reach = await this.objects.reach(call);
    const aggregates = input.aggregates?.length ? input.aggregates : [{ function: 'count' as const }];
    const view = View.of('the result', source, { where, group_by, aggregates }, (id) => reach.target(id));
    const order = new RecordOrder(view, sort);

    const params = new Params();
    const matches = `FROM ${view.rows(params)} found WHERE ${allOf(conditionsOf(view, { where: having }, params))}`;
    // Counting the groups in a window, unlike the pager's subquery, reads the records only once.
    const rows = await call.db
      .rows<Row & { total: number }>(
        `SELECT ${view.select()}, count(*) OVER () AS total ${matches}
         ORDER BY ${order.sql} LIMIT ${per_page} OFFSET $${params.values.length + 1}`,
        [...params.values, (page - 1) * per_page],
      )
      .catch(explainReshaping);
    const { total } =
      rows[0] ?? (await call.db.one<{ total: number }>(`SELECT count(*) AS total ${matches}`, params.values));
    call.returned(rows.length);
    const [keys, figures] = [view.dimensions.slice(0, group_by.length), view.dimensions.slice(group_by.length)];
    const items = rows.map((row) => ({ group: view.valuesOf(row, keys), values: view.valuesOf(row, figures) }));
    return { items, page, per_page, total_count: total };
  }
}
