import { decimalOf, Plans, STANDINGS, type Standing } from '@remit/billing';
import { keywordSql, pageFrom, Params } from '@remit/database';
import { Doc, IsListOf, IsOneOf, OrNull, PageOf, Search, Tool } from '@remit/kernel';
import type { Call, Handler } from '@remit/pipeline';
import { IsBoolean, IsString } from 'class-validator';

class Tenant {
  @Doc('Its slug.') @IsString() readonly slug!: string;
  @Doc('Its name.') @IsString() readonly name!: string;
  @Doc('Whether it is archived.') @IsBoolean() readonly archived!: boolean;
  @Doc("Its owners' addresses, with commas between.") @IsString() @OrNull() readonly owners!: string | null;
  @Doc('Its plan.') @IsString() readonly plan!: string;
  @Doc('Where it stands.') @IsOneOf(STANDINGS) readonly standing!: Standing;
  @Doc('Its balance, as a decimal.') @IsString() readonly balance!: string;
}

class TenantPage extends PageOf(Tenant) {
  @Doc('The plans that there are.') @IsListOf({ type: 'string' }) readonly plans!: readonly string[];
  @Doc('The currency.') @IsString() readonly currency!: string;
}

type Row = Omit<Tenant, 'plan' | 'balance'> & { plan: string | null; balance: number };

@Tool({
  name: 'operator_workspace_search',
  summary: "List the instance's workspaces with their owners, plans and balances, and nothing that is in them.",
  effect: 'read',
  level: 'none',
  permission: 'instance:operate',
  input: Search,
  output: TenantPage,
  refuses: ['not_operator'],
  example: { keyword: 'payroll' },
})
export class SearchTenantsTool implements Handler<Search, TenantPage> {
  constructor(private readonly plans: Plans) {}

  async run(search: Search, { db }: Call): Promise<TenantPage> {
    const params = new Params();
    const where = keywordSql(search.keyword, ['slug', 'name', 'owners', 'standing'], params);
    const query = { select: '*', from: 'operated_workspaces()', where, orderBy: 'slug', params };
    const page = await pageFrom<Row>(db, query, { ...search, exact_total: true });
    const items = page.items.map((row) => ({
      ...row,
      plan: this.plans.chosen(row.plan).name,
      balance: decimalOf(row.balance),
    }));
    return { ...page, items, plans: this.plans.names, currency: this.plans.currency };
  }
}
