import type { Session } from '@remit/database';
import { Doc, IsListOf, quote, Refusal } from '@remit/kernel';
import type { Call, Performance } from '@remit/pipeline';
import type { Draft } from '@remit/sandbox';
import { ArrayMaxSize, IsOptional } from 'class-validator';
import { OfBranch } from '../app/app.shapes.js';
import { checkNumbers } from '../release/migrations.js';
import { planned } from '../runner/outside-tool.js';
import { BranchTool, type Describe, type OnBranch } from './branch-tool.js';
import { refOf } from './branch.entity.js';
import type { Committed } from './branch.shapes.js';

export class Merge extends OfBranch {
  @Doc("Files that conflicted and that you have since reconciled on the branch. The branch's version is kept.")
  @IsOptional()
  @IsListOf({ type: 'string' })
  @ArrayMaxSize(5000)
  readonly resolved?: readonly string[];
}

/** A tool that brings other commits into a branch. The branch keeps its own, so its clones can still pull. */
export abstract class MergeTool extends BranchTool<Merge, Committed> {
  protected override readonly occupies = false;

  /** What is merged, by the name under which it can be read. */
  protected abstract readonly source: string;

  protected abstract incoming(on: OnBranch, db: Session): Promise<string>;

  /** Makes sure that the app's repository has that commit. */
  protected fetch?(on: OnBranch, commit: string): Promise<void>;

  protected check(input: Merge, on: OnBranch, call: Call): Describe {
    return async () => {
      const incoming = await this.incoming(on, call.db);
      await this.merge(input, on, incoming);
      const fields = { app: on.app.name, commit: on.head, [this.source]: incoming, resolved: input.resolved };
      return [planned(call, 'update', 'branch', on.branch.name, fields)];
    };
  }

  protected async work(input: Merge, on: OnBranch, performance: Performance): Promise<Committed> {
    const incoming = await this.incoming(on, this.reader(performance));
    const merged = await this.merge(input, on, incoming);
    if (typeof merged !== 'string') {
      return { commit: await this.commit(on, performance, { ...merged, message: `Bring in ${this.source}` }) };
    }
    on.repository.point(refOf(on.branch.name), merged);
    return { commit: merged };
  }

  /** The commit that has both sides, if one of them is that, and otherwise the one to make. */
  private async merge(
    { resolved = [] }: Merge,
    on: OnBranch,
    incoming: string,
  ): Promise<string | Pick<Draft, 'parents' | 'tree' | 'edits'>> {
    const { repository, head } = on;
    await this.fetch?.(on, incoming);
    const fork = await repository.forkOf(head, incoming);
    if (fork === incoming) return head;
    if (fork === head) return incoming;

    const { tree, conflicts } = await repository.merge(head, incoming);
    const open = conflicts.filter((path) => !resolved.includes(path));
    if (open.length > 0) {
      throw new Refusal(
        'conflict',
        `The branch and ${this.source} both changed ${open.map(quote).join(', ')}. Read the other version with ` +
          `app_file_read on the branch ${this.source}, write the combined one to yours, and call again with those ` +
          'files in resolved.',
      );
    }
    const [ours, result] = [await repository.tree(head), new Map(await repository.tree(tree))];
    const kept = await repository.read([...ours].filter(([path]) => conflicts.includes(path)));
    for (const path of conflicts) if (!kept.has(path)) result.delete(path);
    checkNumbers(result);
    const edits = conflicts.map((path) => {
      const content = kept.get(path);
      return [path, content ? { content, mode: ours.get(path)?.mode } : null] as const;
    });
    return { parents: [head, incoming], tree, edits: new Map(edits) };
  }
}
