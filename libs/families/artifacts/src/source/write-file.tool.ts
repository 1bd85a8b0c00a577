import { changesBy, commitFor, committedBefore, plannedFiles, writing } from '@remit/apps';
import type { Written } from '@remit/database';
import { clip, Default, Doc, IsOneOf, Tool } from '@remit/kernel';
import type { Call, Performance } from '@remit/pipeline';
import { IsString } from 'class-validator';
import { SOURCE_REF } from '../artifact/artifact.entity.js';
import { EXAMPLE_ARTIFACT, OfArtifact } from '../artifact/artifact.shapes.js';
import { SOURCE_REFUSALS, SourceTool, type OnSource, type SourceJob } from './source-tool.js';

class WriteArtifactFile extends OfArtifact {
  @Doc("The file's path from the root.") @IsString() readonly path!: string;
  @Doc('Its whole new content.') @IsString() readonly content!: string;
  @Doc('base64 for a file that is not text.') @Default('utf8') @IsOneOf(['utf8', 'base64']) readonly encoding!: string;
}

class WrittenSource {
  @Doc('The latest commit, after the call.') @IsString() readonly commit!: string;
}

@Tool({
  name: 'artifact_file_write',
  summary: 'Create or replace one source file of an artifact, as one commit. Its link changes only by artifact_save.',
  effect: 'execute',
  level: 'allow',
  permission: 'artifacts:make',
  input: WriteArtifactFile,
  output: WrittenSource,
  refuses: SOURCE_REFUSALS,
  example: { ...EXAMPLE_ARTIFACT, path: 'document.md', content: '# Third quarter\n\nRevenue rose by 12%.\n' },
})
export class WriteArtifactFileTool extends SourceTool<WriteArtifactFile, WrittenSource> {
  protected async describe(input: WriteArtifactFile, { repository, head }: OnSource, call: Call): Promise<Written[]> {
    const edits = writing(input);
    await repository.afterEdits(head, edits);
    return plannedFiles(call, await changesBy(repository, await repository.tree(head), edits));
  }

  protected async work(
    { input }: SourceJob<WriteArtifactFile>,
    on: OnSource,
    performance: Performance,
  ): Promise<WrittenSource> {
    const draft = { ref: SOURCE_REF, edits: writing(input), message: clip(`Write ${input.path}`, 200) };
    return { commit: (await committedBefore(on, performance)) ?? (await commitFor(on, performance, draft)) };
  }
}
