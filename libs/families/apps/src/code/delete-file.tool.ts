import { Doc, Tool } from '@remit/kernel';
import type { Edits } from '@remit/sandbox';
import { IsString } from 'class-validator';
import { EXAMPLE_BRANCH, OfBranch } from '../app/app.shapes.js';
import type { OnBranch } from '../branch/branch-tool.js';
import { Committed } from '../branch/branch.shapes.js';
import { FILE_REFUSALS, FileTool } from './file-tool.js';
import { fileIn } from './snapshots.js';

class DeleteFile extends OfBranch {
  @Doc("The file's path from the app's root.") @IsString() readonly path!: string;
}

@Tool({
  name: 'app_file_delete',
  summary: 'Remove one file from a branch, as one commit.',
  effect: 'execute',
  level: 'allow',
  permission: 'apps:build',
  input: DeleteFile,
  output: Committed,
  refuses: FILE_REFUSALS,
  example: { ...EXAMPLE_BRANCH, path: 'test/announcements.test.ts' },
})
export class DeleteFileTool extends FileTool<DeleteFile> {
  protected readonly verb = 'Delete';

  protected async editsFor({ path }: DeleteFile, on: OnBranch): Promise<Edits> {
    return new Map([[(await fileIn(on, path)).path, null]]);
  }
}
