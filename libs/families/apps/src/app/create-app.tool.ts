import { cp } from 'node:fs/promises';
import { Doc, IsName, newId, Tool } from '@remit/kernel';
import type { Call, Performance } from '@remit/pipeline';
import { remove } from '@remit/sandbox';
import { readManifest } from '../manifest/manifest.js';
import { OutsideTool, planned, type Prepared } from '../runner/outside-tool.js';
import type { App } from './app.entity.js';
import { AppSummary, EXAMPLE_APP } from './app.shapes.js';

class CreateApp {
  @Doc('Its name, from which its host is made.') @IsName() readonly name!: string;
}

@Tool({
  name: 'app_create',
  summary:
    'Create an app: a git repository with a small TypeScript Worker, already live for members. ' +
    'Next, open a branch with app_branch_create and read its README.md.',
  effect: 'execute',
  level: 'allow',
  permission: 'apps:build',
  additive: true,
  input: CreateApp,
  output: AppSummary,
  refuses: ['taken', 'app_limit'],
  example: { name: EXAMPLE_APP.app },
})
export class CreateAppTool extends OutsideTool<CreateApp, AppSummary, App> {
  protected async prepare({ name }: CreateApp, call: Call): Promise<Prepared<App>> {
    const app = await this.apps.draft(call, name);
    const { url, access } = this.apps.summaryOf(app);
    return { payload: app, changes: () => [planned(call, 'create', 'app', name, { url, access })] };
  }

  async perform(app: App, performance: Performance): Promise<AppSummary> {
    const { execId, repeated } = performance;
    if (!repeated || !(await this.releases.deployment(this.reader(performance), app.id, execId))) {
      await this.create(app, performance);
    }
    await this.releases.announce(performance, app);
    return this.apps.summaryOf(app);
  }

  private async create(app: App, performance: Performance): Promise<void> {
    const machine = await this.runner.machine();
    const [{ seed }, { folder }] = [machine, machine.repository(app.id)];
    const seeded = await seed.latest();
    const release = { commit: seeded.commit, data: newId() };
    if (performance.repeated) await remove(folder);
    const [declared] = await Promise.all([
      readManifest(seed.repository, seeded.commit),
      cp(seed.repository.folder, folder, { recursive: true }),
      machine.site(app).fork(seed.site, seeded, release.data),
    ]);
    await machine.mirror?.keep(app.id, true);

    // Nobody has approved any tools that an operator's own seed lists.
    const manifest = { ...declared, tools: [] };
    await this.write(performance, async (writer) => {
      await this.apps.add(writer, app);
      await this.releases.deploy(writer, performance, { app, release, kind: 'creation', migrations: [], manifest });
    });
  }
}
