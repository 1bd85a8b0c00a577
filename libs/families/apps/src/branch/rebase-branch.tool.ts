import type { Session } from '@remit/database';
import { Tool } from '@remit/kernel';
import { EXAMPLE_BRANCH } from '../app/app.shapes.js';
import type { OnBranch } from './branch-tool.js';
import { MAIN } from './branch.entity.js';
import { Committed } from './branch.shapes.js';
import { Merge, MergeTool } from './merge-tool.js';

@Tool({
  name: 'app_branch_rebase',
  summary: "Put a branch's changes on top of today's main, after behind_main. If it refuses, the branch is unchanged.",
  effect: 'execute',
  level: 'allow',
  permission: 'apps:build',
  idempotent: true,
  input: Merge,
  output: Committed,
  refuses: ['not_found', 'no_branch', 'busy', 'conflict', 'migration_clash'],
  example: EXAMPLE_BRANCH,
})
export class RebaseBranchTool extends MergeTool {
  protected readonly source = MAIN;

  protected incoming({ app }: OnBranch, db: Session): Promise<string> {
    return this.releases.main(db, app.id);
  }
}
