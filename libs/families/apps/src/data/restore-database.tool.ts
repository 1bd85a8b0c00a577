import { Doc, IsShape, IsTime, newId, Refusal, Tool } from '@remit/kernel';
import type { Call, Performance } from '@remit/pipeline';
import { remove } from '@remit/sandbox';
import { EXAMPLE_APP, OfApp } from '../app/app.shapes.js';
import { requireRelease } from '../release/releases.js';
import { OutsideTool, planned, type Prepared } from '../runner/outside-tool.js';
import type { Backup } from './backup.entity.js';
import { BackupSummary, backupSummary } from './backup.shapes.js';

class RestoreDatabase extends OfApp {
  @Doc('The moment to go back to, within the last 30 days.') @IsTime() readonly at!: string;
}

class Restored {
  @Doc('The moment that it went back to. Without Litestream, that of the last automatic backup before at.')
  @IsTime()
  readonly restored_to!: string;

  @Doc('The database that was replaced.') @IsShape(BackupSummary) readonly backup!: BackupSummary;
}

interface Restoring {
  readonly appId: string;
  readonly at: string;
}

@Tool({
  name: 'app_database_restore',
  summary:
    "Put an app's production database back to a moment in the last 30 days. What it replaces is kept as a backup. " +
    'Migrations of the current deployment that came later are applied again.',
  effect: 'execute',
  level: 'ask',
  permission: 'apps:build',
  input: RestoreDatabase,
  output: Restored,
  refuses: ['not_found', 'restore_failed'],
  example: { ...EXAMPLE_APP, at: '2027-01-15T09:30:00Z' },
})
export class RestoreDatabaseTool extends OutsideTool<RestoreDatabase, Restored, Restoring> {
  protected async prepare(input: RestoreDatabase, call: Call): Promise<Prepared<Restoring>> {
    const app = await this.apps.find(call, input.app);
    const at = (await this.runner.machine()).site(app).history.nearest(new Date(input.at)).toISOString();
    return {
      payload: { appId: app.id, at },
      changes: () => [planned(call, 'update', 'database', `of the production of ${app.name}`, { restored_to: at })],
    };
  }

  async perform(restoring: Restoring, performance: Performance): Promise<Restored> {
    const [{ appId, at }, db, machine] = [restoring, this.reader(performance), await this.runner.machine()];
    const recorded = (): Promise<Backup | null> => this.releases.backup(db, appId, performance.execId);
    return machine.inTurn(appId, async () => {
      if (!(await recorded())) await this.restore(restoring, performance);
      const backup = await recorded();
      if (!backup) throw new Error(`The backup ${performance.execId} was not recorded.`);
      return { restored_to: at, backup: backupSummary(backup) };
    });
  }

  private async restore({ appId, at }: Restoring, performance: Performance): Promise<void> {
    const db = this.reader(performance);
    const site = (await this.runner.machine()).site(await this.apps.byId(db, appId));
    const live = await requireRelease(db, appId);
    const [release, restored] = [{ ...live, data: newId() }, site.dataFolder('restoring')];
    const record = (): Promise<void> =>
      this.write(performance, async (writer) => {
        performance.signal.throwIfAborted();
        await this.releases.set(writer, appId, release);
        const backup = { id: performance.execId, appId, data: live.data, bytes: site.bytesOf(live.data) };
        await this.releases.addBackup(writer, { ...backup, reason: 'restore' });
      });
    try {
      // Stopping makes Litestream hand in its last changes.
      await site.sleep();
      await site.history.restore(new Date(at), restored);
      await site.switchTo({ ...release, copyOf: restored, record });
    } catch (error) {
      if (!(error instanceof Refusal) || error.code !== 'build_failed') throw error;
      throw new Refusal('restore_failed', `The database is as it was. ${error.message}`);
    } finally {
      await remove(restored);
    }
  }
}
