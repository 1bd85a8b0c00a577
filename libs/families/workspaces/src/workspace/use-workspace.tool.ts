import { Doc, IsName, Tool } from '@remit/kernel';
import type { Call, Handler } from '@remit/pipeline';
import { IsString } from 'class-validator';
import { SeatSummary, summaryOf } from './workspace.shapes.js';

class UseWorkspace {
  @Doc("The workspace's slug.") @IsName() readonly workspace!: string;
}

class UsedWorkspace extends SeatSummary {
  @Doc('What later calls pass as their parameter workspace.') @IsString() readonly workspace!: string;
}

@Tool({
  name: 'workspace_use',
  summary: 'Check that you reach a workspace, and get your role there. Nothing is selected: name it in each call.',
  effect: 'read',
  level: 'allow',
  permission: 'self',
  input: UseWorkspace,
  output: UsedWorkspace,
  refuses: ['not_found'],
  example: { workspace: 'finance' },
})
export class UseWorkspaceTool implements Handler<UseWorkspace, UsedWorkspace> {
  run(_: UseWorkspace, { seat }: Call): UsedWorkspace {
    return { workspace: seat.workspace.slug, ...summaryOf(seat) };
  }
}
