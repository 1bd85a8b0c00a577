import { Inject } from '@nestjs/common';
import { Doc, exampleId, IsId, Refusal, Tool } from '@remit/kernel';
import type { Call, Performance } from '@remit/pipeline';
import { EXAMPLE_APP, OfApp } from '../app/app.shapes.js';
import { changesBetween, plannedFiles } from '../code/patches.js';
import { readManifest } from '../manifest/manifest.js';
import { AppAccounts } from '../outbound/app-accounts.js';
import { OutsideTool, planned, type Prepared } from '../runner/outside-tool.js';
import { isMigration } from './migrations.js';
import { DeploymentSummary } from './release.shapes.js';
import { requireRelease } from './releases.js';

class RollBack extends OfApp {
  @Doc('The id of the deployment to serve again, from app_deployment_search.') @IsId() readonly deployment!: string;
}

interface Rollback {
  readonly appId: string;
  readonly commit: string;
  readonly branch: string | null;
}

@Tool({
  name: 'app_rollback',
  summary: "Serve an earlier deployment's code again, as a new deployment. The database and main stay as they are.",
  effect: 'execute',
  level: 'ask',
  permission: 'apps:build',
  input: RollBack,
  output: DeploymentSummary,
  refuses: ['not_found', 'build_failed'],
  example: { ...EXAMPLE_APP, deployment: exampleId('deployment') },
})
export class RollBackTool extends OutsideTool<RollBack, DeploymentSummary, Rollback> {
  @Inject(AppAccounts) private readonly accounts!: AppAccounts;

  async widens(input: RollBack, call: Call): Promise<boolean> {
    const { appId, commit } = (await this.prepare(input, call)).payload;
    const { tools } = await readManifest((await this.runner.machine()).repository(appId), commit);
    return this.accounts.gains(call.db, appId, tools);
  }

  protected async prepare(input: RollBack, call: Call): Promise<Prepared<Rollback>> {
    const app = await this.apps.find(call, input.app);
    const target = await this.releases.deployment(call.db, app.id, input.deployment.toLowerCase());
    if (!target) throw new Refusal('not_found', `${app.name} has no such deployment. See app_deployment_search.`);
    const { number, commit, branch } = target;
    return {
      payload: { appId: app.id, commit, branch },
      changes: async () => {
        const repository = (await this.runner.machine()).repository(app.id);
        const { commit: replaces } = await requireRelease(call.db, app.id);
        const changes = await changesBetween(
          repository,
          await repository.tree(replaces),
          await repository.tree(commit),
        );
        return [
          planned(call, 'create', 'rollback', `of ${app.name} to deployment ${number}`, { commit, replaces }),
          ...(await this.accounts.plan(call, app, (await readManifest(repository, commit)).tools)),
          ...plannedFiles(
            call,
            changes.filter(({ path }) => !isMigration(path)),
          ),
        ];
      },
    };
  }

  async perform({ appId, commit, branch }: Rollback, performance: Performance): Promise<DeploymentSummary> {
    const [db, machine] = [this.reader(performance), await this.runner.machine()];
    return machine.inTurn(appId, async () => {
      const app = await this.apps.byId(db, appId);
      if (!(await this.releases.deployment(db, appId, performance.execId))) {
        const release = { ...(await requireRelease(db, appId)), commit };
        const manifest = await readManifest(machine.repository(appId), commit);
        const record = (migrations: string[]): Promise<void> =>
          this.write(performance, (writer) =>
            this.releases.deploy(writer, performance, { app, release, kind: 'rollback', branch, migrations, manifest }),
          );
        await machine.site(app).switchTo({ ...release, record });
      }
      return this.releases.announce(performance, app);
    });
  }
}
