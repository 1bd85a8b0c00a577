import { Doc, IsName, IsOneOf, OrNull, PageOf, Tool, wordsOf } from '@remit/kernel';
import type { Call, Handler } from '@remit/pipeline';
import { IsOptional, IsString } from 'class-validator';
import { EXAMPLE_APP, SearchInApp } from '../app/app.shapes.js';
import { Apps } from '../app/apps.js';
import { Runner } from '../runner/runner.js';

const BODY_LENGTH = 2000;

class SearchDeliveries extends SearchInApp {
  @Doc("Only this service's.") @IsOptional() @IsName() readonly service?: string;
  @Doc('Only those that ended so.') @IsOptional() @IsOneOf(['handled', 'failed']) readonly status?: string;
}

class DeliverySummary {
  @Doc("The sender's id for it.") @IsString() readonly id!: string;
  @Doc('Who sent it.') @IsString() readonly service!: string;
  @Doc('handled or failed.') @IsString() readonly status!: string;
  @Doc('Why it failed.') @IsString() @OrNull() readonly error!: string | null;
  @Doc('When it came.') @IsString() readonly received_at!: string;
  @Doc(`The first ${BODY_LENGTH} characters of its body.`) @IsString() readonly body!: string;
}

class DeliveryPage extends PageOf(DeliverySummary) {}

// The app owns the table, so nothing about its columns' types or sizes is taken on trust.
const COLUMNS = ['id', 'service', 'status', 'error', 'received_at', 'body']
  .map((column) => `substr(CAST(${column} AS TEXT), 1, ${BODY_LENGTH})`)
  .join(', ');

const MATCHES = `FROM webhook_deliveries WHERE ?1 IN ('', service) AND ?2 IN ('', status) AND NOT EXISTS (
  SELECT 1 FROM json_each(?3) word
  WHERE instr(lower(concat_ws(' ', webhook_deliveries.id, service, error, body)), lower(word.value)) = 0)`;

@Tool({
  name: 'app_webhook_delivery_search',
  summary: "Search the webhook deliveries that an app's production has stored, newest first.",
  effect: 'read',
  level: 'allow',
  permission: 'apps:build',
  input: SearchDeliveries,
  output: DeliveryPage,
  refuses: ['not_found'],
  example: { ...EXAMPLE_APP, status: 'failed' },
})
export class SearchDeliveriesTool implements Handler<SearchDeliveries, DeliveryPage> {
  constructor(
    private readonly apps: Apps,
    private readonly runner: Runner,
  ) {}

  async run(
    { app: name, service = '', status = '', keyword, page, per_page }: SearchDeliveries,
    call: Call,
  ): Promise<DeliveryPage> {
    const app = await this.apps.find(call, name);
    const params = [service, status, JSON.stringify(wordsOf(keyword))];
    const [counted, rows] = await (await this.runner.machine()).site(app).use(async (worker) => {
      const rowsOf = async (sql: string): Promise<unknown[][]> => (await worker.sql({ sql, params })).rows;
      const tables = await worker.sql({ sql: `SELECT 1 FROM sqlite_master WHERE name = 'webhook_deliveries'` });
      if (tables.rows.length === 0) return [[], []];
      return Promise.all([
        rowsOf(`SELECT count(*) ${MATCHES}`),
        rowsOf(
          `SELECT ${COLUMNS} ${MATCHES} ORDER BY received_at DESC LIMIT ${per_page} OFFSET ${(page - 1) * per_page}`,
        ),
      ]);
    });
    const items = rows.map((row) => {
      const [id = '', sender = '', ended = '', error = null, received_at = '', body = ''] = row.map((cell) =>
        typeof cell === 'string' ? cell : undefined,
      );
      return { id, service: sender, status: ended, error, received_at, body };
    });
    call.returned(items.length);
    return { items, page, per_page, total_count: Number(counted[0]?.[0] ?? 0) };
  }
}
