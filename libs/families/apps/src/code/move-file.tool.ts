import { Doc, quote, Refusal, Tool } from '@remit/kernel';
import { checkedPath, type Edits } from '@remit/sandbox';
import { IsString } from 'class-validator';
import { EXAMPLE_BRANCH, OfBranch } from '../app/app.shapes.js';
import type { OnBranch } from '../branch/branch-tool.js';
import { Committed } from '../branch/branch.shapes.js';
import { FILE_REFUSALS, FileTool } from './file-tool.js';
import { fileIn } from './snapshots.js';

class MoveFile extends OfBranch {
  @Doc("The file's path from the app's root.") @IsString() readonly from!: string;
  @Doc('Its new path, which no file may have.') @IsString() readonly to!: string;
}

@Tool({
  name: 'app_file_move',
  summary: 'Move or rename one file on a branch, as one commit. Imports of it are not updated.',
  effect: 'execute',
  level: 'allow',
  permission: 'apps:build',
  input: MoveFile,
  output: Committed,
  refuses: [...FILE_REFUSALS, 'taken'],
  example: { ...EXAMPLE_BRANCH, from: 'README.md', to: 'docs/building.md' },
})
export class MoveFileTool extends FileTool<MoveFile> {
  protected readonly verb = 'Move';

  protected async editsFor(input: MoveFile, on: OnBranch): Promise<Edits> {
    const [to, file] = [checkedPath(input.to), await fileIn(on, input.from)];
    if ((await on.repository.tree(on.head)).has(to)) {
      throw new Refusal('taken', `There is already a file ${quote(to)}. Delete it first, or choose another path.`);
    }
    return new Map([
      [file.path, null],
      [to, file],
    ]);
  }
}
