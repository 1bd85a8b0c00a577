import { FileContent, FileLines, READ_IN_PARTS, readContent } from '@remit/apps';
import { Doc, IsName, Tool } from '@remit/kernel';
import type { Call, Handler } from '@remit/pipeline';
import { ARTIFACT_NAME, EXAMPLE_ARTIFACT } from '../artifact/artifact.shapes.js';
import { Artifacts } from '../artifact/artifacts.js';
import { Sources } from './sources.js';

class ReadArtifactFile extends FileLines {
  @Doc(ARTIFACT_NAME) @IsName() readonly artifact!: string;
}

@Tool({
  name: 'artifact_file_read',
  summary: "Read one source file of an artifact, or a range of its lines. Another's is read as it was last saved.",
  effect: 'read',
  level: 'allow',
  permission: 'artifacts:make',
  input: ReadArtifactFile,
  output: FileContent,
  whenCut: READ_IN_PARTS,
  refuses: ['no_artifact', 'not_found'],
  example: { ...EXAMPLE_ARTIFACT, path: 'document.md' },
})
export class ReadArtifactFileTool implements Handler<ReadArtifactFile, FileContent> {
  constructor(
    private readonly artifacts: Artifacts,
    private readonly sources: Sources,
  ) {}

  async run(input: ReadArtifactFile, call: Call): Promise<FileContent> {
    return readContent(await this.sources.readBy(call.seat, await this.artifacts.find(call, input.artifact)), input);
  }
}
