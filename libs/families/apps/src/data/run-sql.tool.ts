import type { Written } from '@remit/database';
import type { Site } from '@remit/hosting';
import { Doc, IsListOf, Tool } from '@remit/kernel';
import type { Call, Performance } from '@remit/pipeline';
import { IsBoolean, IsInt, IsString, MaxLength, MinLength } from 'class-validator';
import { EXAMPLE_APP, OfSite } from '../app/app.shapes.js';
import { planned } from '../runner/outside-tool.js';
import { interrupted, SiteTool } from './site-tool.js';

const ROWS = 1000;

class RunSql extends OfSite {
  @Doc('One or more SQLite statements. They apply together or not at all.')
  @IsString()
  @MinLength(1)
  @MaxLength(1_000_000)
  readonly sql!: string;
}

class SqlRows {
  @Doc("The columns of the last statement's result. A repeated name gets a number.")
  @IsListOf({ type: 'string' })
  readonly columns!: readonly string[];

  @Doc('Its rows, each by column.')
  @IsListOf({ type: 'object', additionalProperties: true })
  readonly rows!: readonly Record<string, unknown>[];

  @Doc('How many rows were inserted, changed or deleted.') @IsInt() readonly changes!: number;
  @Doc('True if there were more than the 1,000 rows shown.') @IsBoolean() readonly truncated!: boolean;
}

function distinct(names: readonly string[]): string[] {
  const used = new Set<string>();
  for (const name of names) {
    let candidate = name;
    for (let n = 2; used.has(candidate); n++) candidate = `${name}_${n}`;
    used.add(candidate);
  }
  return [...used];
}

@Tool({
  name: 'app_sql_run',
  summary:
    "Run SQL on the database of an app's production, or of a branch's preview. Change tables by migration instead.",
  effect: 'execute',
  level: 'ask',
  permission: 'apps:build',
  exports: true,
  input: RunSql,
  output: SqlRows,
  whenCut: 'Select fewer rows, with LIMIT and OFFSET.',
  refuses: ['not_found', 'no_branch', 'outcome_unknown'],
  example: { ...EXAMPLE_APP, sql: 'SELECT count(*) AS total FROM announcements' },
})
export class RunSqlTool extends SiteTool<RunSql, SqlRows> {
  protected check({ sql }: RunSql, siteName: string, call: Call): Written {
    return planned(call, 'update', 'database', `of ${siteName}`, { sql });
  }

  protected async work({ sql }: RunSql, site: Site, _: string, { repeated }: Performance): Promise<SqlRows> {
    if (repeated) throw interrupted();
    const result = await site.use((worker) => worker.sql({ sql }));
    const columns = distinct(result.columns);
    const rows = result.rows
      .slice(0, ROWS)
      .map((row) => Object.fromEntries(columns.map((name, index) => [name, row[index]])));
    return { columns, rows, changes: result.changes, truncated: result.rows.length > ROWS };
  }
}
