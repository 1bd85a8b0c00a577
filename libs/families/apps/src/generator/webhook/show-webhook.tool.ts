import { Doc, IsName, Tool } from '@remit/kernel';
import type { Call, Handler } from '@remit/pipeline';
import { IsString } from 'class-validator';
import { EXAMPLE_BRANCH } from '../../app/app.shapes.js';
import { Apps } from '../../app/apps.js';
import { Snapshots } from '../../code/snapshots.js';
import { DeclaredWebhook, readManifest } from '../../manifest/manifest.js';
import { webhookUrl } from '../../webhook/webhook-path.js';
import { named } from '../declarations.js';
import { READ_REFUSALS, ReadOnBranch } from '../generator.shapes.js';

class ShowWebhook extends ReadOnBranch {
  @Doc("The webhook's service.") @IsName() readonly service!: string;
}

class ShownWebhook extends DeclaredWebhook {
  @Doc('Where production takes its deliveries, also while the app is private.') @IsString() readonly url!: string;
}

@Tool({
  name: 'app_webhook_show',
  summary: 'Show one webhook as a branch declares it, with the URL to give its service.',
  effect: 'read',
  level: 'allow',
  permission: 'apps:build',
  input: ShowWebhook,
  output: ShownWebhook,
  refuses: READ_REFUSALS,
  example: { ...EXAMPLE_BRANCH, service: 'stripe' },
})
export class ShowWebhookTool implements Handler<ShowWebhook, ShownWebhook> {
  constructor(
    private readonly snapshots: Snapshots,
    private readonly apps: Apps,
  ) {}

  async run(input: ShowWebhook, call: Call): Promise<ShownWebhook> {
    const { app, repository, head } = await this.snapshots.of(input, call);
    const { webhooks } = await readManifest(repository, head);
    const webhook = named('webhook', input.service, webhooks, ({ service }) => [service]);
    return { ...webhook, url: webhookUrl(this.apps.summaryOf(app).url, webhook.service) };
  }
}
