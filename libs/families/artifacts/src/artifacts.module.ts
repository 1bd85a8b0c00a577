import { Module } from '@nestjs/common';
import { AppsModule, Runner } from '@remit/apps';
import { BillingModule, Storage } from '@remit/billing';
import { WorkspaceParts, WorkspacesModule } from '@remit/workspaces';
import { ArchiveArtifactTool } from './artifact/archive-artifact.tool.js';
import { Artifact } from './artifact/artifact.entity.js';
import { Artifacts } from './artifact/artifacts.js';
import { PullArtifactTool } from './artifact/pull-artifact.tool.js';
import { SearchArtifactsTool } from './artifact/search-artifacts.tool.js';
import { SetArtifactAccessTool } from './artifact/set-access.tool.js';
import { SetTagsTool } from './artifact/set-tags.tool.js';
import { UnarchiveArtifactTool } from './artifact/unarchive-artifact.tool.js';
import { ReadArtifactFileTool } from './source/read-file.tool.js';
import { RunArtifactCommandTool } from './source/run-command.tool.js';
import { Sources } from './source/sources.js';
import { WriteArtifactFileTool } from './source/write-file.tool.js';
import { ArtifactGateway } from './version/artifact-gateway.js';
import { SaveArtifactTool } from './version/save-artifact.tool.js';
import { SavedVersions } from './version/saved-versions.js';

@Module({
  imports: [AppsModule, BillingModule, WorkspacesModule],
  providers: [
    Artifacts,
    Sources,
    SavedVersions,
    ArtifactGateway,
    PullArtifactTool,
    SearchArtifactsTool,
    SetArtifactAccessTool,
    SetTagsTool,
    ArchiveArtifactTool,
    UnarchiveArtifactTool,
    ReadArtifactFileTool,
    WriteArtifactFileTool,
    RunArtifactCommandTool,
    SaveArtifactTool,
  ],
  exports: [Artifacts],
})
export class ArtifactsModule {
  constructor(artifacts: Artifacts, parts: WorkspaceParts, storage: Storage, runner: Runner) {
    if (runner.isHere) {
      storage.register('artifacts', async (db) => {
        let megabytes = 0;
        for (const { id } of await db.orm.findBy(Artifact, { workspaceId: db.workspace, archived: false }))
          megabytes += await runner.megabytesOf(id);
        return [{ megabytes }];
      });
    }
    parts.register('artifacts', async (call) => (await artifacts.seenBy(call)).length);
    parts.onArchive(async (call) => {
      const open = await call.db.orm.findBy(Artifact, { workspaceId: call.db.workspace, archived: false });
      for (const artifact of open) await artifacts.change(call, artifact, { archived: true });
    });
  }
}
