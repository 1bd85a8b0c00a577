import { Inject } from '@nestjs/common';
import type { Session, Written } from '@remit/database';
import { Addresses } from '@remit/hosting';
import { newId, quote, Refusal, Tool } from '@remit/kernel';
import type { Call, Performance } from '@remit/pipeline';
import type { Repository } from '@remit/sandbox';
import type { App } from '../app/app.entity.js';
import { EXAMPLE_BRANCH, OfBranch } from '../app/app.shapes.js';
import { branchEnded } from '../branch/branch-tool.js';
import { MAIN, refOf, type Branch } from '../branch/branch.entity.js';
import { changesBetween, plannedFiles } from '../code/patches.js';
import { readManifest } from '../manifest/manifest.js';
import { AppAccounts } from '../outbound/app-accounts.js';
import { OutsideTool, planned, type Prepared } from '../runner/outside-tool.js';
import { checkKept, isMigration } from './migrations.js';
import { DeploymentSummary } from './release.shapes.js';
import { releaseOf, requireRelease } from './releases.js';

interface Promotion {
  readonly appId: string;
  readonly sandbox: string;
  readonly commit: string;
  /** The commit that production served when the diff was made. */
  readonly replaces: string;
}

@Tool({
  name: 'app_promote',
  summary:
    "Make a branch's previewed bundle production: back up, migrate and switch. Main moves and the branch ends. " +
    'If the app does not start or a migration fails, nothing changes.',
  effect: 'execute',
  level: 'ask',
  permission: 'apps:build',
  input: OfBranch,
  output: DeploymentSummary,
  refuses: ['not_found', 'no_branch', 'busy', 'behind_main', 'preview_stale', 'build_failed', 'stale'],
  example: EXAMPLE_BRANCH,
})
export class PromoteAppTool extends OutsideTool<OfBranch, DeploymentSummary, Promotion> {
  @Inject(Addresses) private readonly addresses!: Addresses;
  @Inject(AppAccounts) private readonly accounts!: AppAccounts;

  /** Otherwise an agent could have an app make the calls that its own grant leaves out. */
  async widens(input: OfBranch, call: Call): Promise<boolean> {
    const { appId, commit } = (await this.prepare(input, call)).payload;
    const { tools } = await readManifest((await this.runner.machine()).repository(appId), commit);
    return this.accounts.gains(call.db, appId, tools);
  }

  protected async prepare(input: OfBranch, call: Call): Promise<Prepared<Promotion>> {
    const app = await this.apps.find(call, input.app);
    const branch = await this.branches.find(call, app, input.branch);
    await this.branches.checkIdle(call, branch);
    const repository = (await this.runner.machine()).repository(app.id);
    const commit = await this.ready(call.db, repository, branch);
    const { commit: replaces } = await requireRelease(call.db, app.id);
    const payload = { appId: app.id, sandbox: branch.id, commit, replaces };
    return { payload, changes: () => this.describe(call, repository, { app, branch, ...payload }) };
  }

  async perform(promotion: Promotion, performance: Performance): Promise<DeploymentSummary> {
    const { appId, sandbox } = promotion;
    const [db, machine] = [this.reader(performance), await this.runner.machine()];
    const work = async (): Promise<DeploymentSummary> => {
      const [app, branch] = await Promise.all([this.apps.byId(db, appId), this.branches.byId(db, sandbox)]);
      if (branch?.state === 'open') await this.promote(app, branch, promotion, performance);
      if (!branch || !(await this.releases.deployment(db, appId, performance.execId))) throw branchEnded();
      machine.repository(appId).point(refOf(MAIN), await this.releases.main(db, appId));
      await this.branches.purge(db, branch);
      return this.releases.announce(performance, app);
    };
    return machine.inTurn(sandbox, () => machine.inTurn(appId, work));
  }

  /** The branch's latest commit, if it can be promoted. */
  private async ready(db: Session, repository: Repository, { id, appId, name }: Branch): Promise<string> {
    const [commit, main] = [repository.head(refOf(name)), await this.releases.main(db, appId)];
    if ((await repository.forkOf(commit, main)) !== main) {
      throw new Refusal(
        'behind_main',
        `Main has moved since ${quote(name)} was cut. Call app_branch_rebase, then app_preview.`,
      );
    }
    if ((await releaseOf(db, id))?.commit !== commit) {
      throw new Refusal(
        'preview_stale',
        `No preview was built from the latest commit of ${quote(name)}. Call app_preview.`,
      );
    }
    checkKept(await repository.tree(main), await repository.tree(commit));
    return commit;
  }

  /** The diff is against what production serves, which after a rollback is not main. */
  private async describe(
    call: Call,
    repository: Repository,
    { app, branch, commit, replaces }: Promotion & { app: App; branch: Branch },
  ): Promise<Written[]> {
    const changes = await changesBetween(repository, await repository.tree(replaces), await repository.tree(commit));
    const fields = { branch: branch.name, preview: this.addresses.urlOf(branch.label), commit, replaces };
    return [
      planned(call, 'create', 'deployment', `${app.name} from ${branch.name}`, fields),
      ...(await this.accounts.plan(call, app, (await readManifest(repository, commit)).tools)),
      ...plannedFiles(
        call,
        changes.filter(({ path }) => isMigration(path)),
        'migration',
      ),
      ...plannedFiles(
        call,
        changes.filter(({ path }) => !isMigration(path)),
      ),
    ];
  }

  private async promote(
    app: App,
    branch: Branch,
    { appId, commit, replaces }: Promotion,
    performance: Performance,
  ): Promise<void> {
    const [db, machine] = [this.reader(performance), await this.runner.machine()];
    const [site, live] = [machine.site(app), await requireRelease(db, appId)];
    if ((await this.ready(db, machine.repository(appId), branch)) !== commit || live.commit !== replaces) {
      throw new Refusal('stale', 'The branch or production has changed since the call was made. Make it again.');
    }
    const manifest = await readManifest(machine.repository(appId), commit);
    await site.bundle(commit).copyFrom(machine.site(branch).bundle(commit));
    // The migrations run on a copy, and the database that they leave behind is the backup.
    const release = { commit, data: newId() };
    const record = (migrations: string[]): Promise<void> =>
      this.write(performance, async (writer) => {
        performance.signal.throwIfAborted();
        await this.releases.deploy(writer, performance, {
          app,
          release,
          kind: 'promotion',
          branch: branch.name,
          migrations,
          manifest,
        });
        await this.releases.addBackup(writer, {
          id: newId(),
          appId,
          reason: 'promotion',
          data: live.data,
          bytes: site.bytesOf(live.data),
        });
        await this.branches.end(writer, branch, 'promoted');
      });
    await site.switchTo({ ...release, copyOf: site.dataFolder(live.data), record });
  }
}
