import { cp } from 'node:fs/promises';
import { violatedUniqueIndex } from '@remit/database';
import { hostNameOf, labelOf } from '@remit/hosting';
import { Doc, IsName, newId, Refusal, Tool } from '@remit/kernel';
import type { Call, Performance } from '@remit/pipeline';
import { remove } from '@remit/sandbox';
import { OutsideTool, planned, type Prepared } from '../runner/outside-tool.js';
import type { App } from './app.entity.js';
import { AppSummary, EXAMPLE_APP } from './app.shapes.js';
import { nameTaken } from './apps.js';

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
  refuses: ['taken'],
  example: { name: EXAMPLE_APP.app },
})
export class CreateAppTool extends OutsideTool<CreateApp, AppSummary, App> {
  protected async prepare({ name }: CreateApp, call: Call): Promise<Prepared<App>> {
    if (name !== name.trim() || /\p{C}/u.test(name)) {
      throw new Refusal('invalid', 'name has a space at an end, or an invisible character. Leave that out.');
    }
    if (await this.apps.named(call.db, name)) throw nameTaken(name);
    call.concerns({ app: name });
    const { id: workspaceId, slug } = call.seat.workspace;
    const label = labelOf(hostNameOf(name), slug);
    const app: App = { workspaceId, id: call.newId(), name, label, access: 'private', archived: false, version: 1 };
    const { url, access } = this.apps.summaryOf(app);
    return { payload: app, changes: () => [planned(call, 'create', 'app', name, { url, access })] };
  }

  async perform(app: App, performance: Performance): Promise<AppSummary> {
    const { execId: id, caller, repeated } = performance;
    if (repeated && (await this.releases.deployment(this.reader(performance), app.id, id)))
      return this.apps.summaryOf(app);
    const machine = await this.runner.machine();
    const [{ seed }, { folder }] = [machine, machine.repository(app.id)];
    const seeded = await seed.latest();
    const release = { commit: seeded.commit, data: newId() };
    if (repeated) await remove(folder);
    await Promise.all([
      cp(seed.repository.folder, folder, { recursive: true }),
      machine.site(app).fork(seed.site, seeded, release.data),
    ]);

    await this.write(performance, async (writer) => {
      await this.apps.add(writer, app);
      await this.releases.set(writer, app.id, release);
      const origin = { kind: 'creation', branch: null, person: caller.person.email } as const;
      await this.releases.addDeployment(writer, {
        id,
        appId: app.id,
        commit: release.commit,
        migrations: [],
        ...origin,
      });
    }).catch((error: unknown) => {
      throw violatedUniqueIndex(error) ? nameTaken(app.name) : error;
    });
    return this.apps.summaryOf(app);
  }
}
