import { Tool } from '@remit/kernel';
import type { Call, Handler } from '@remit/pipeline';
import { AppSummary, EXAMPLE_APP, OfApp } from './app.shapes.js';
import { Apps } from './apps.js';

@Tool({
  name: 'app_archive',
  summary: 'Archive an app. It is hidden, and neither it nor its previews are served. Its code and data stay on disk.',
  effect: 'execute',
  level: 'ask',
  permission: 'apps:build',
  input: OfApp,
  output: AppSummary,
  refuses: ['not_found'],
  example: EXAMPLE_APP,
})
export class ArchiveAppTool implements Handler<OfApp, AppSummary> {
  constructor(private readonly apps: Apps) {}

  async run(input: OfApp, call: Call): Promise<AppSummary> {
    const app = await this.apps.find(call, input.app);
    return this.apps.summaryOf(await this.apps.change(call, app, { archived: true }));
  }
}
