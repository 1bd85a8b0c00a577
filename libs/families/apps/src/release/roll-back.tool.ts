import { Doc, exampleId, IsId, Refusal, Tool } from '@remit/kernel';
import type { Call, Performance } from '@remit/pipeline';
import { EXAMPLE_APP, OfApp } from '../app/app.shapes.js';
import { changesBetween, plannedFiles } from '../code/patches.js';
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
          ...plannedFiles(
            call,
            changes.filter(({ path }) => !isMigration(path)),
          ),
        ];
      },
    };
  }

  async perform({ appId, commit, branch }: Rollback, performance: Performance): Promise<DeploymentSummary> {
    const [{ execId: id, caller }, db, machine] = [performance, this.reader(performance), await this.runner.machine()];
    return machine.inTurn(appId, async () => {
      if (!(await this.releases.deployment(db, appId, id))) {
        const release = { ...(await requireRelease(db, appId)), commit };
        const record = (migrations: string[]): Promise<void> =>
          this.write(performance, async (writer) => {
            const origin = { kind: 'rollback', branch, person: caller.person.email } as const;
            await this.releases.set(writer, appId, release);
            await this.releases.addDeployment(writer, { id, appId, commit, migrations, ...origin });
          });
        await machine.site(await this.apps.byId(db, appId)).switchTo({ ...release, record });
      }
      const deployment = await this.releases.deployment(db, appId, id);
      if (!deployment) throw new Error(`The deployment ${id} was not recorded.`);
      return deployment;
    });
  }
}
