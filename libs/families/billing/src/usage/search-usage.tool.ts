import { keywordSql, allOf, Params } from '@remit/database';
import {
  Default,
  Doc,
  isDate,
  IsName,
  IsOneOf,
  OrNull,
  PageOf,
  pageOf,
  quote,
  Refusal,
  Search,
  Tool,
} from '@remit/kernel';
import type { Call, Handler } from '@remit/pipeline';
import { IsInt, IsOptional, IsString } from 'class-validator';
import { Accounts } from '../ledger/accounts.js';
import { decimalOf } from '../money.js';
import { Plans } from '../plan/plans.js';
import { UNPOSTED, usesIn } from './audited-uses.js';
import { firstOfMonth, METERS, today, type MeterName } from './use.js';

const GROUPS = { meter: 'meter', app: 'app, meter', branch: 'app, branch, meter', day: 'day, meter' };

class SearchUsage extends Search {
  @Doc('What to sum by. Each meter has a line of its own.')
  @Default('meter')
  @IsOneOf(Object.keys(GROUPS))
  readonly by!: keyof typeof GROUPS;

  @Doc('The first day, as YYYY-MM-DD in UTC. Default: the first of this month.')
  @IsOptional()
  @IsString()
  readonly from?: string;

  @Doc('The last day. Default: today.') @IsOptional() @IsString() readonly to?: string;
  @Doc('Only this meter.') @IsOptional() @IsOneOf(METERS) readonly meter?: MeterName;
  @Doc('Only this app.') @IsOptional() @IsName() readonly app?: string;
}

class Usage {
  @Doc('The day, if summed by day.') @IsOptional() @IsString() readonly day?: string;
  @Doc('The app, or null for use outside any.') @IsOptional() @IsString() @OrNull() readonly app?: string | null;
  @Doc('The branch, or null for production.') @IsOptional() @IsString() @OrNull() readonly branch?: string | null;
  @Doc('What was used. Storage is in megabyte-days.') @IsOneOf(METERS) readonly meter!: MeterName;
  @Doc('How much.') @IsInt() readonly quantity!: number;
  @Doc('What it cost, as a decimal.') @IsString() readonly cost!: string;
}

class UsagePage extends PageOf(Usage) {
  @Doc('The cost of all pages.') @IsString() readonly total_cost!: string;
  @Doc('The currency.') @IsString() readonly currency!: string;
}

@Tool({
  name: 'usage_search',
  summary: 'Sum what the workspace has used, and what that cost, by meter, app, branch or day.',
  effect: 'read',
  level: 'allow',
  permission: 'billing:read',
  input: SearchUsage,
  output: UsagePage,
  refuses: [],
  example: { by: 'app', meter: 'sandbox_seconds' },
})
export class SearchUsageTool implements Handler<SearchUsage, UsagePage> {
  constructor(
    private readonly plans: Plans,
    private readonly accounts: Accounts,
  ) {}

  async run(search: SearchUsage, { db }: Call): Promise<UsagePage> {
    const { by, from = firstOfMonth(), to = today(), meter, app, keyword } = search;
    for (const [name, day] of Object.entries({ from, to })) {
      if (!isDate(day)) throw new Refusal('invalid', `${name} must be a day such as 2027-01-31; got ${quote(day)}.`);
    }
    if (from > to) throw new Refusal('invalid', `from (${from}) is after to (${to}).`);

    const params = new Params();
    params.add(db.workspace);
    const prices = params.add(Object.fromEntries((await this.accounts.planOf(db)).prices), 'json');
    const where = allOf([
      `day BETWEEN ${params.add(from, 'date')} AND ${params.add(to, 'date')}`,
      ...(meter === undefined ? [] : [`meter = ${params.add(meter)}`]),
      ...(app === undefined ? [] : [`lower(app) = lower(${params.add(app)})`]),
      ...keywordSql(keyword, ['meter', 'app', 'branch'], params),
    ]);
    // Calls that the ledger has yet to take in are added, so that the answer is up to date.
    const { rows } = await db.query<Omit<Usage, 'cost'> & { cost: number }>({
      text: `SELECT ${GROUPS[by]}, sum(quantity)::bigint AS quantity, sum(cost)::bigint AS cost FROM (
          SELECT day, meter, app, branch, quantity, cost FROM usage_day WHERE workspace_id = $1
          UNION ALL SELECT *, quantity * (${prices}->>meter)::bigint FROM (${usesIn(`(${UNPOSTED})`)}) unposted
        ) uses WHERE ${where} GROUP BY ${GROUPS[by]} ORDER BY ${GROUPS[by]}`,
      values: params.values,
      prepare: false,
    });
    const page = pageOf(rows, search);
    return {
      ...page,
      items: page.items.map((row) => ({ ...row, cost: decimalOf(row.cost) })),
      total_cost: decimalOf(rows.reduce((sum, { cost }) => sum + cost, 0)),
      currency: this.plans.currency,
    };
  }
}
