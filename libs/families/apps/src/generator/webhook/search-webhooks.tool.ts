import { pageOf, PageOf, Tool } from '@remit/kernel';
import type { Call, Handler } from '@remit/pipeline';
import { EXAMPLE_BRANCH } from '../../app/app.shapes.js';
import { Snapshots } from '../../code/snapshots.js';
import { DeclaredWebhook, readManifest } from '../../manifest/manifest.js';
import { READ_REFUSALS, SearchOnBranch } from '../generator.shapes.js';

class DeclaredWebhookList extends PageOf(DeclaredWebhook) {}

@Tool({
  name: 'app_webhook_search',
  summary: 'List the webhooks that a branch declares.',
  effect: 'read',
  level: 'allow',
  permission: 'apps:build',
  input: SearchOnBranch,
  output: DeclaredWebhookList,
  refuses: READ_REFUSALS,
  example: EXAMPLE_BRANCH,
})
export class SearchWebhooksTool implements Handler<SearchOnBranch, DeclaredWebhookList> {
  constructor(private readonly snapshots: Snapshots) {}

  async run(input: SearchOnBranch, call: Call): Promise<DeclaredWebhookList> {
    const { repository, head } = await this.snapshots.of(input, call);
    return pageOf((await readManifest(repository, head)).webhooks, input, ({ service }) => service);
  }
}
