import { Inject } from '@nestjs/common';
import { changesBetween, planned, plannedFiles, type Machine } from '@remit/apps';
import type { Written } from '@remit/database';
import { Doc, IsListOf, newId, Tool } from '@remit/kernel';
import type { Call, Performance } from '@remit/pipeline';
import { Output } from '@remit/sandbox';
import { IsInt, IsString } from 'class-validator';
import type { Artifact } from '../artifact/artifact.entity.js';
import { EXAMPLE_ARTIFACT, OfArtifact } from '../artifact/artifact.shapes.js';
import { SOURCE_REFUSALS, SourceTool, type OnSource, type SourceJob } from '../source/source-tool.js';
import { checkOutputs, declaredOutputs } from './outputs.js';
import type { SavedVersion } from './saved-version.entity.js';
import { SavedVersions } from './saved-versions.js';

class Saved {
  @Doc('The number of the new version.') @IsInt() readonly version!: number;
  @Doc("The artifact's link, which always serves its latest version.") @IsString() readonly url!: string;
  @Doc('The link of this version, which never changes.') @IsString() readonly version_url!: string;
  @Doc('The declared files, under either link.') @IsListOf({ type: 'string' }) readonly outputs!: readonly string[];
}

@Tool({
  name: 'artifact_save',
  summary:
    'Build an artifact and keep the result as its next version, which its link then serves. ' +
    'If that fails, the last version stays. Held if the artifact is public.',
  effect: 'execute',
  level: 'allow',
  permission: 'artifacts:make',
  answeredBy: 'admin',
  additive: true,
  input: OfArtifact,
  output: Saved,
  refuses: [...SOURCE_REFUSALS, 'build_failed', 'no_output'],
  example: EXAMPLE_ARTIFACT,
})
export class SaveArtifactTool extends SourceTool<OfArtifact, Saved> {
  readonly sandboxed = true;

  @Inject(SavedVersions) private readonly saved!: SavedVersions;

  /** It waits for a change of access that is under way, so that the answer still holds when the save starts. */
  async widens({ artifact: name }: OfArtifact, call: Call): Promise<boolean> {
    await this.artifacts.checkIdle(call, await this.artifacts.findToChange(call, name));
    return (await this.artifacts.find(call, name)).access === 'public';
  }

  protected async describe(_: OfArtifact, on: OnSource, call: Call): Promise<Written[]> {
    const { artifact, repository, head } = on;
    const [last, outputs] = await Promise.all([this.saved.numbered(call.db, artifact), declaredOutputs(on)]);
    const before = last ? await repository.tree(last.commit) : new Map<string, never>();
    const fields = { url: this.artifacts.urlOf(artifact), access: artifact.access, commit: head, outputs };
    return [
      planned(call, 'create', 'artifact version', `${artifact.name}, version ${artifact.saved + 1}`, fields),
      ...plannedFiles(call, await changesBetween(repository, before, await repository.tree(head))),
    ];
  }

  protected async work(
    { commit }: SourceJob<OfArtifact>,
    { artifact, machine, repository }: OnSource & { machine: Machine },
    { execId: id, repeated, author, signal }: Performance,
  ): Promise<Saved> {
    const earlier = repeated && (await this.saved.byId(this.database.reader(artifact.workspaceId), id));
    if (earlier) return this.resultOf(artifact, earlier);
    const outputs = await declaredOutputs({ repository, head: commit });
    const built = await Output.in(await machine.workshop(artifact).output(commit, { signal }));
    checkOutputs(outputs, built);
    await built.saveAs(await this.saved.folderOf(artifact, id));
    await machine.mirror?.keep(artifact.id);
    const version = await this.database.transaction(artifact.workspaceId, (tx) =>
      this.saved.add({ tx, author, newId }, artifact, { id, commit, outputs, bytes: built.bytes }),
    );
    return this.resultOf(artifact, version);
  }

  private resultOf(artifact: Artifact, { number, outputs }: SavedVersion): Saved {
    const url = this.artifacts.urlOf(artifact);
    return { version: number, url, version_url: `${url}/v/${number}/`, outputs };
  }
}
