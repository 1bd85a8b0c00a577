import { Tool } from '@remit/kernel';
import { EXAMPLE_BRANCH } from '../app/app.shapes.js';
import type { OnBranch } from './branch-tool.js';
import { SEED } from './branch.entity.js';
import { Committed } from './branch.shapes.js';
import { Merge, MergeTool } from './merge-tool.js';

@Tool({
  name: 'app_seed_update',
  summary: 'Merge into a branch what has changed in the app seed since the app was forked from it.',
  effect: 'execute',
  level: 'allow',
  permission: 'apps:build',
  idempotent: true,
  input: Merge,
  output: Committed,
  refuses: ['not_found', 'no_branch', 'busy', 'conflict', 'migration_clash'],
  example: EXAMPLE_BRANCH,
})
export class UpdateSeedTool extends MergeTool {
  protected readonly source = SEED;

  protected async incoming({ machine }: OnBranch): Promise<string> {
    return (await machine.seed.latest()).commit;
  }

  protected override fetch({ repository, machine }: OnBranch, commit: string): Promise<void> {
    return repository.borrow(machine.seed.repository, commit);
  }
}
