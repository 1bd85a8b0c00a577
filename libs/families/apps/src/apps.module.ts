import { Module } from '@nestjs/common';
import { BillingModule, Storage } from '@remit/billing';
import { Addresses } from '@remit/hosting';
import { SandboxModule } from '@remit/sandbox';
import { WorkspaceParts, WorkspacesModule } from '@remit/workspaces';
import { AppHooks } from './app/app-hooks.js';
import { Apps } from './app/apps.js';
import { ArchiveAppTool } from './app/archive-app.tool.js';
import { CreateAppTool } from './app/create-app.tool.js';
import { SearchAppsTool } from './app/search-apps.tool.js';
import { SetAccessTool } from './app/set-access.tool.js';
import { ShowAppTool } from './app/show-app.tool.js';
import { Branches } from './branch/branches.js';
import { CloseBranchTool } from './branch/close-branch.tool.js';
import { CreateBranchTool } from './branch/create-branch.tool.js';
import { RebaseBranchTool } from './branch/rebase-branch.tool.js';
import { SearchBranchesTool } from './branch/search-branches.tool.js';
import { SearchSessionsTool } from './branch/search-sessions.tool.js';
import { UpdateSeedTool } from './branch/update-seed.tool.js';
import { DeleteFileTool } from './code/delete-file.tool.js';
import { EditFilesTool } from './code/edit-files.tool.js';
import { GitController } from './code/git.controller.js';
import { MoveFileTool } from './code/move-file.tool.js';
import { ReadFileTool } from './code/read-file.tool.js';
import { SearchCodeTool } from './code/search-code.tool.js';
import { Snapshots } from './code/snapshots.js';
import { WriteFileTool } from './code/write-file.tool.js';
import { CreateBackupTool } from './data/create-backup.tool.js';
import { FetchAppTool } from './data/fetch-app.tool.js';
import { LoadBackupTool } from './data/load-backup.tool.js';
import { ObjectUrlTool } from './data/object-url.tool.js';
import { RestoreDatabaseTool } from './data/restore-database.tool.js';
import { RunSqlTool } from './data/run-sql.tool.js';
import { SearchBackupsTool } from './data/search-backups.tool.js';
import { SearchLogsTool } from './data/search-logs.tool.js';
import { InstallAppTool } from './directory/install-app.tool.js';
import { Listings } from './directory/listings.js';
import { PublishAppTool } from './directory/publish-app.tool.js';
import { SearchPublicTool } from './directory/search-public.tool.js';
import { AppRequests } from './gateway/app-requests.js';
import { OtherSites } from './gateway/other-sites.js';
import { Routes } from './gateway/routes.js';
import { Seals } from './gateway/seals.js';
import { SiteGateway } from './gateway/site-gateway.js';
import { Traffic } from './gateway/traffic.js';
import { VisitController } from './gateway/visit.controller.js';
import { Visitors } from './gateway/visitors.js';
import { GENERATOR_TOOLS } from './generator/generator-tools.js';
import { AppAccounts } from './outbound/app-accounts.js';
import { Outbound } from './outbound/outbound.js';
import { ToolCalls } from './outbound/tool-calls.js';
import { PreviewAppTool } from './release/preview-app.tool.js';
import { PromoteAppTool } from './release/promote-app.tool.js';
import { Releases } from './release/releases.js';
import { RollBackTool } from './release/roll-back.tool.js';
import { SearchDeploymentsTool } from './release/search-deployments.tool.js';
import { Runner } from './runner/runner.js';
import { CheckAppTool } from './sandbox/check-app.tool.js';
import { RunCommandTool } from './sandbox/run-command.tool.js';
import { TestAppTool } from './sandbox/test-app.tool.js';
import { PauseScheduleTool } from './schedule/pause-schedule.tool.js';
import { ResumeScheduleTool } from './schedule/resume-schedule.tool.js';
import { ScheduleClock } from './schedule/schedule-clock.js';
import { ScheduleRuns } from './schedule/schedule-runs.js';
import { Schedules } from './schedule/schedules.js';
import { SearchRunsTool } from './schedule/search-runs.tool.js';
import { ShowRunTool } from './schedule/show-run.tool.js';
import { TriggerScheduleTool } from './schedule/trigger-schedule.tool.js';
import { ArchiveSettingTool } from './setting/archive-setting.tool.js';
import { AskSettingTool } from './setting/ask-setting.tool.js';
import { RotateSecretTool } from './setting/rotate-secret.tool.js';
import { SearchSettingsTool } from './setting/search-settings.tool.js';
import { SetSettingTool } from './setting/set-setting.tool.js';
import { Settings } from './setting/settings.js';
import { SearchDeliveriesTool } from './webhook/search-deliveries.tool.js';
import { Webhooks } from './webhook/webhooks.js';

@Module({
  imports: [BillingModule, SandboxModule, WorkspacesModule],
  controllers: [GitController, VisitController],
  providers: [
    Addresses,
    Apps,
    Branches,
    Releases,
    Snapshots,
    Runner,
    Routes,
    OtherSites,
    Seals,
    Visitors,
    SiteGateway,
    Traffic,
    AppHooks,
    Listings,
    AppRequests,
    AppAccounts,
    Outbound,
    ToolCalls,
    ScheduleClock,
    ScheduleRuns,
    Schedules,
    Settings,
    Webhooks,
    ArchiveAppTool,
    CreateAppTool,
    SearchAppsTool,
    SetAccessTool,
    ShowAppTool,
    CloseBranchTool,
    CreateBranchTool,
    RebaseBranchTool,
    SearchBranchesTool,
    SearchSessionsTool,
    UpdateSeedTool,
    DeleteFileTool,
    EditFilesTool,
    MoveFileTool,
    ReadFileTool,
    SearchCodeTool,
    WriteFileTool,
    CreateBackupTool,
    FetchAppTool,
    LoadBackupTool,
    ObjectUrlTool,
    RestoreDatabaseTool,
    RunSqlTool,
    SearchBackupsTool,
    SearchLogsTool,
    PreviewAppTool,
    PromoteAppTool,
    RollBackTool,
    InstallAppTool,
    PublishAppTool,
    SearchPublicTool,
    PauseScheduleTool,
    ResumeScheduleTool,
    SearchRunsTool,
    ShowRunTool,
    TriggerScheduleTool,
    ArchiveSettingTool,
    AskSettingTool,
    RotateSecretTool,
    SearchSettingsTool,
    SetSettingTool,
    SearchDeliveriesTool,
    SearchDeploymentsTool,
    CheckAppTool,
    RunCommandTool,
    TestAppTool,
    ...GENERATOR_TOOLS,
  ],
  exports: [Addresses, AppHooks, AppRequests, Apps, Listings, OtherSites, Runner, Visitors],
})
export class AppsModule {
  constructor(apps: Apps, parts: WorkspaceParts, storage: Storage, runner: Runner) {
    if (runner.isHere) {
      storage.register('apps', async (db) => {
        const stored = [];
        for (const { id, name } of await apps.all(db))
          stored.push({ app: name, megabytes: await runner.megabytesOf(id) });
        return stored;
      });
    }
    parts.register('apps', async (call) => (await apps.all(call.db)).length);
    parts.onArchive(async (call) => {
      for (const app of await apps.all(call.db)) await apps.change(call, app, { archived: true });
    });
  }
}
