import { Inject } from '@nestjs/common';
import type { Session } from '@remit/database';
import { Addresses } from '@remit/hosting';
import { Doc, IsListOf, newId, Tool } from '@remit/kernel';
import type { Call, Performance } from '@remit/pipeline';
import { IsBoolean, IsString } from 'class-validator';
import { EXAMPLE_BRANCH, OfBranch } from '../app/app.shapes.js';
import { BranchTool, type Describe, type OnBranch } from '../branch/branch-tool.js';
import { readManifest } from '../manifest/manifest.js';
import { planned } from '../runner/outside-tool.js';
import { checkKept, checkNumbers, rewritten } from './migrations.js';
import { releaseOf } from './releases.js';

class Preview {
  @Doc('Where members can open it.') @IsString() readonly url!: string;
  @Doc('The commit that it serves.') @IsString() readonly commit!: string;
  @Doc('The migrations that this call applied.') @IsListOf({ type: 'string' }) readonly migrations!: readonly string[];

  @Doc('True if its database was started afresh, because a migration that it had applied has since changed.')
  @IsBoolean()
  readonly database_reset!: boolean;
}

@Tool({
  name: 'app_preview',
  summary:
    "Build a branch, migrate the preview's own database, and serve it on a host of its own. Try it with app_fetch.",
  effect: 'execute',
  level: 'allow',
  permission: 'apps:build',
  idempotent: true,
  input: OfBranch,
  output: Preview,
  refuses: ['not_found', 'no_branch', 'busy', 'build_failed', 'migration_clash'],
  example: EXAMPLE_BRANCH,
})
export class PreviewAppTool extends BranchTool<OfBranch, Preview> {
  @Inject(Addresses) private readonly addresses!: Addresses;

  protected check(_: OfBranch, on: OnBranch, call: Call): Describe {
    return async () => {
      await Promise.all([this.checkMigrations(on, call.db), readManifest(on.repository, on.head)]);
      const url = this.addresses.urlOf(on.branch.label);
      return [planned(call, 'create', 'preview', `of ${on.branch.name}`, { app: on.app.name, commit: on.head, url })];
    };
  }

  protected async work(_: OfBranch, on: OnBranch, performance: Performance): Promise<Preview> {
    const { app, branch, machine, repository, head: commit } = on;
    const db = this.reader(performance);
    const [site, deployed] = [machine.site(branch), machine.site(app).bundle(commit)];
    const [before] = await Promise.all([releaseOf(db, branch.id), this.checkMigrations(on, db)]);
    await readManifest(repository, commit);
    // An approval is bound to the commit, so a commit is built once.
    const bundle = site.bundle(commit);
    if (deployed.exists) await bundle.copyFrom(deployed);
    else if (!bundle.exists) await machine.workshop(branch).build(commit, bundle, { signal: performance.signal });

    const reset =
      before !== undefined &&
      rewritten(await repository.tree(before.commit), await repository.tree(commit)) !== undefined;
    const release = { commit, data: newId() };
    const migrations = await site.switchTo({
      ...release,
      copyOf: before && !reset ? site.dataFolder(before.data) : undefined,
      record: () => this.write(performance, (writer) => this.releases.set(writer, branch.id, release)),
    });
    await site.keepOnly(release);
    return { url: this.addresses.urlOf(branch.label), commit, migrations, database_reset: reset };
  }

  private async checkMigrations({ app, repository, head }: OnBranch, db: Session): Promise<void> {
    const [tree, main] = await Promise.all([repository.tree(head), this.releases.main(db, app.id)]);
    checkNumbers(tree);
    // A branch that is behind lacks main's newer migrations through no fault of its own.
    if (rewritten(await repository.tree(main), tree) === undefined) return;
    checkKept(await repository.tree((await repository.forkOf(head, main)) ?? main), tree);
  }
}
