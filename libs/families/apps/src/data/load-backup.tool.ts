import { Inject } from '@nestjs/common';
import type { Session } from '@remit/database';
import type { Caller, Seat } from '@remit/identity';
import { Doc, exampleId, IsId, IsListOf, newId, Refusal, Tool } from '@remit/kernel';
import { Access, type Call, type Performance } from '@remit/pipeline';
import { EXAMPLE_BRANCH, OfBranch } from '../app/app.shapes.js';
import { BranchTool, type Describe, type OnBranch } from '../branch/branch-tool.js';
import { requireRelease } from '../release/releases.js';
import { planned } from '../runner/outside-tool.js';
import type { Backup } from './backup.entity.js';
import { BackupSummary, backupSummary } from './backup.shapes.js';

class LoadBackup extends OfBranch {
  @Doc("The backup's id, from app_backup_search.") @IsId() readonly backup!: string;
}

class LoadedBackup extends BackupSummary {
  @Doc("The preview's migrations that were then applied to it.")
  @IsListOf({ type: 'string' })
  readonly migrations!: readonly string[];
}

@Tool({
  name: 'app_backup_load',
  summary: "Replace a preview's database with a backup of production, and apply the branch's migrations to it.",
  effect: 'execute',
  level: 'allow',
  permission: 'apps:build',
  idempotent: true,
  input: LoadBackup,
  output: LoadedBackup,
  refuses: ['not_found', 'no_branch', 'busy', 'build_failed'],
  example: { ...EXAMPLE_BRANCH, backup: exampleId('backup') },
})
export class LoadBackupTool extends BranchTool<LoadBackup, LoadedBackup> {
  @Inject(Access) private readonly access!: Access;

  protected async check(input: LoadBackup, on: OnBranch, call: Call): Promise<Describe> {
    const { at } = backupSummary(await this.backupFor(call, call.db, on, input.backup));
    await requireRelease(call.db, on.branch.id);
    const label = `of the preview ${on.branch.name} of ${on.app.name}`;
    return () => [planned(call, 'update', 'database', label, { backup: input.backup, made_at: at })];
  }

  protected async work(input: LoadBackup, on: OnBranch, performance: Performance): Promise<LoadedBackup> {
    const [{ app, branch, machine }, db] = [on, this.reader(performance)];
    const backup = await this.backupFor(performance, db, on, input.backup);
    const [site, release] = [machine.site(branch), { ...(await requireRelease(db, branch.id)), data: newId() }];
    const migrations = await site.switchTo({
      ...release,
      copyOf: machine.site(app).dataFolder(backup.data),
      record: () => this.write(performance, (writer) => this.releases.set(writer, branch.id, release)),
    });
    await site.keepOnly(release);
    return { ...backupSummary(backup), migrations };
  }

  /** A preview runs any code on the data, so this is as much as running SQL on production. */
  private async backupFor(
    { caller, seat }: { caller: Caller; seat: Seat },
    db: Session,
    { app }: OnBranch,
    id: string,
  ): Promise<Backup> {
    if (!(await this.access.offers(caller, [seat])).some(({ tool }) => tool.name === 'app_sql_run')) {
      throw new Refusal(
        'forbidden',
        "A backup holds production's data, so loading one needs app_sql_run, which is closed to you.",
      );
    }
    const backup = await this.releases.backup(db, app.id, id);
    if (!backup) throw new Refusal('not_found', `${app.name} has no such backup. See app_backup_search.`);
    return backup;
  }
}
