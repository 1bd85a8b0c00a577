import { Doc, IsName, Tool } from '@remit/kernel';
import type { Call, Handler } from '@remit/pipeline';
import { EXAMPLE_BRANCH } from '../app/app.shapes.js';
import { FileContent, FileLines, READ_IN_PARTS, readContent } from './file-content.js';
import { READABLE_BRANCH, Snapshots } from './snapshots.js';

class ReadFile extends FileLines {
  @Doc("The app's name.") @IsName() readonly app!: string;
  @Doc(READABLE_BRANCH) @IsName() readonly branch!: string;
}

@Tool({
  name: 'app_file_read',
  summary: 'Read one file of an app, or a range of its lines. README.md says how the app is built.',
  effect: 'read',
  level: 'allow',
  permission: 'apps:build',
  input: ReadFile,
  output: FileContent,
  whenCut: READ_IN_PARTS,
  refuses: ['not_found', 'no_branch'],
  example: { ...EXAMPLE_BRANCH, path: 'src/index.ts' },
})
export class ReadFileTool implements Handler<ReadFile, FileContent> {
  constructor(private readonly snapshots: Snapshots) {}

  async run(input: ReadFile, call: Call): Promise<FileContent> {
    return readContent(await this.snapshots.of(input, call), input);
  }
}
