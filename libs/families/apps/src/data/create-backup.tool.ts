import { Tool } from '@remit/kernel';
import type { Call, Performance } from '@remit/pipeline';
import { EXAMPLE_APP, OfApp } from '../app/app.shapes.js';
import { requireRelease } from '../release/releases.js';
import { OutsideTool, planned, type Prepared } from '../runner/outside-tool.js';
import { BackupSummary, backupSummary } from './backup.shapes.js';

interface BackingUp {
  readonly appId: string;
}

@Tool({
  name: 'app_backup_create',
  summary: "Copy an app's production database into a backup, while the app goes on serving.",
  effect: 'execute',
  level: 'allow',
  permission: 'apps:build',
  additive: true,
  input: OfApp,
  output: BackupSummary,
  refuses: ['not_found'],
  example: EXAMPLE_APP,
})
export class CreateBackupTool extends OutsideTool<OfApp, BackupSummary, BackingUp> {
  protected async prepare(input: OfApp, call: Call): Promise<Prepared<BackingUp>> {
    const { id, name } = await this.apps.find(call, input.app);
    return { payload: { appId: id }, changes: () => [planned(call, 'create', 'backup', `of ${name}`, { app: name })] };
  }

  async perform({ appId }: BackingUp, performance: Performance): Promise<BackupSummary> {
    const [{ execId: id }, db, machine] = [performance, this.reader(performance), await this.runner.machine()];
    return machine.inTurn(appId, async () => {
      const earlier = await this.releases.backup(db, appId, id);
      if (earlier) return backupSummary(earlier);
      const site = machine.site(await this.apps.byId(db, appId));
      await site.snapshot(await requireRelease(db, appId), id);
      await machine.mirror?.keep(appId);
      const backup = { id, appId, reason: 'requested', data: id, bytes: site.bytesOf(id) } as const;
      return backupSummary(await this.write(performance, (writer) => this.releases.addBackup(writer, backup)));
    });
  }
}
