import { clip } from '@remit/kernel';
import type { Call, Performance } from '@remit/pipeline';
import type { Edits } from '@remit/sandbox';
import type { OfBranch } from '../app/app.shapes.js';
import { BranchTool, type Describe, type OnBranch } from '../branch/branch-tool.js';
import type { Committed } from '../branch/branch.shapes.js';
import { committedBefore } from './commits.js';
import { changesBy, plannedFiles } from './patches.js';

export const FILE_REFUSALS = ['not_found', 'no_branch', 'busy'] as const;

/** A tool that changes a branch's files as one commit, with no sandbox. */
export abstract class FileTool<Input extends OfBranch> extends BranchTool<Input, Committed> {
  protected override readonly occupies = false;

  /** The first word of the commit's message. */
  protected abstract readonly verb: string;

  protected abstract editsFor(input: Input, on: OnBranch): Edits | Promise<Edits>;

  protected async check(input: Input, on: OnBranch, call: Call): Promise<Describe> {
    const { repository, head } = on;
    const edits = await this.editsFor(input, on);
    await repository.afterEdits(head, edits);
    return async () => plannedFiles(call, await changesBy(repository, await repository.tree(head), edits));
  }

  protected async work(input: Input, on: OnBranch, performance: Performance): Promise<Committed> {
    const earlier = await committedBefore(on, performance);
    if (earlier) return { commit: earlier };
    const edits = await this.editsFor(input, on);
    const message = clip(`${this.verb} ${[...edits.keys()].join(', ')}`, 200);
    return { commit: await this.commit(on, performance, { edits, message }) };
  }
}
