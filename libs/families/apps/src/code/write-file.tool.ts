import { Default, Doc, IsOneOf, Refusal, Tool } from '@remit/kernel';
import type { Call, Performance } from '@remit/pipeline';
import { checkFiles, type Edits } from '@remit/sandbox';
import { IsString } from 'class-validator';
import { EXAMPLE_BRANCH, OfBranch } from '../app/app.shapes.js';
import type { Describe, OnBranch } from '../branch/branch-tool.js';
import { refOf } from '../branch/branch.entity.js';
import { Committed } from '../branch/branch.shapes.js';
import { planned } from '../runner/outside-tool.js';
import { writing } from './file-content.js';
import { FILE_REFUSALS, FileTool } from './file-tool.js';
import { changesBetween, plannedFiles } from './patches.js';

const ENCODINGS = ['utf8', 'base64', 'commit'] as const;

class WriteFile extends OfBranch {
  @Doc("The file's path from the app's root.") @IsString() readonly path!: string;
  @Doc('Its whole new content.') @IsString() readonly content!: string;

  @Doc('base64 for a file that is not text. git push calls this tool with commit: content is then what it pushed.')
  @Default('utf8')
  @IsOneOf(ENCODINGS)
  readonly encoding!: (typeof ENCODINGS)[number];
}

async function checkPushed(commit: string, { repository, head }: OnBranch): Promise<void> {
  if (
    !/^[0-9a-f]{40}$/.test(commit) ||
    (await repository.forkOf(commit, head)) !== head ||
    !(await repository.isCommit(commit))
  ) {
    throw new Refusal('stale', "The pushed commit does not build on the branch's latest. Pull, then push again.");
  }
  checkFiles(await repository.tree(commit));
}

@Tool({
  name: 'app_file_write',
  summary: 'Create or replace one file on a branch, as one commit. To change part of a file, use app_file_edit.',
  effect: 'execute',
  level: 'allow',
  permission: 'apps:build',
  input: WriteFile,
  output: Committed,
  refuses: [...FILE_REFUSALS, 'stale'],
  example: { ...EXAMPLE_BRANCH, path: 'migrations/0001_tickets.sql', content: 'CREATE TABLE tickets (title TEXT);\n' },
})
export class WriteFileTool extends FileTool<WriteFile> {
  protected readonly verb = 'Write';

  protected editsFor(input: WriteFile): Edits {
    return writing(input);
  }

  protected override async check(input: WriteFile, on: OnBranch, call: Call): Promise<Describe> {
    if (input.encoding !== 'commit') return super.check(input, on, call);
    const { repository, head, app, branch } = on;
    await checkPushed(input.content, on);
    return async () => [
      planned(call, 'update', 'branch', branch.name, { app: app.name, commit: input.content }),
      ...plannedFiles(
        call,
        await changesBetween(repository, await repository.tree(head), await repository.tree(input.content)),
      ),
    ];
  }

  protected override async work(input: WriteFile, on: OnBranch, performance: Performance): Promise<Committed> {
    if (input.encoding !== 'commit') return super.work(input, on, performance);
    await checkPushed(input.content, on);
    on.repository.point(refOf(on.branch.name), input.content);
    return { commit: input.content };
  }
}
