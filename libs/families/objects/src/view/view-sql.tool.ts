import { Params } from '@remit/database';
import { Doc, IsListOf, IsMap, IsName, Tool } from '@remit/kernel';
import type { Call, Handler } from '@remit/pipeline';
import { IsString } from 'class-validator';
import { Objects } from '../object/objects.js';
import { viewNamed } from './view-design.js';

class ViewRef {
  @Doc("The view's name.") @IsName() readonly name!: string;
}

class ViewSql {
  @Doc('The query. Each table stands under the name of its object.') @IsString() readonly sql!: string;
  @Doc('The values of $1, $2 and so on, as JSON.') @IsListOf({ type: 'string' }) readonly params!: readonly string[];
  @Doc('The name of each column: c0 and so on of the result, d1 and so on of the tables.')
  @IsMap({ type: 'string' })
  readonly columns!: Record<string, string>;
}

@Tool({
  name: 'object_view_sql',
  summary: 'Show the SQL that a view compiles to. It is for reading: no tool takes SQL.',
  effect: 'read',
  level: 'allow',
  permission: 'objects:design',
  input: ViewRef,
  output: ViewSql,
  refuses: ['not_found'],
  example: { name: 'open invoices' },
})
export class ViewSqlTool implements Handler<ViewRef, ViewSql> {
  constructor(private readonly objects: Objects) {}

  async run({ name }: ViewRef, call: Call): Promise<ViewSql> {
    const { schema } = await this.objects.reach(call);
    const view = await this.objects.read(call, viewNamed(schema, name).name);
    const params = new Params();
    const compiled = view.rows(params).slice(1, -1);
    const tables = schema.tables.filter(({ sql }) => compiled.includes(sql));
    const columns = [
      ...view.dimensions.map((field) => [field.column, field.name] as const),
      ...tables.flatMap((table) => table.dimensions.map((of) => [`${table.name}.${of.column}`, of.name] as const)),
    ];
    return {
      sql: tables.reduce((sql, table) => sql.replaceAll(table.sql, `"${table.name}"`), compiled),
      params: params.values.map((value) => JSON.stringify(value)),
      columns: Object.fromEntries(columns),
    };
  }
}
