import { pageOf, PageOf, Tool } from '@remit/kernel';
import type { Call, Handler } from '@remit/pipeline';
import { EXAMPLE_APP, SearchInApp } from '../app/app.shapes.js';
import { Apps } from '../app/apps.js';
import { Releases } from '../release/releases.js';
import { BackupSummary, backupSummary } from './backup.shapes.js';

class BackupPage extends PageOf(BackupSummary) {}

@Tool({
  name: 'app_backup_search',
  summary: "List the backups of an app's production database, newest first.",
  effect: 'read',
  level: 'allow',
  permission: 'apps:build',
  input: SearchInApp,
  output: BackupPage,
  refuses: ['not_found'],
  example: EXAMPLE_APP,
})
export class SearchBackupsTool implements Handler<SearchInApp, BackupPage> {
  constructor(
    private readonly apps: Apps,
    private readonly releases: Releases,
  ) {}

  async run(search: SearchInApp, call: Call): Promise<BackupPage> {
    const app = await this.apps.find(call, search.app);
    const backups = (await this.releases.backups(call.db, app.id)).map(backupSummary);
    return pageOf(backups, search, ({ reason, at }) => `${reason} ${at}`);
  }
}
