import { Doc, IsName, Tool } from '@remit/kernel';
import type { Call, Handler } from '@remit/pipeline';
import { WorkspaceSummary } from './workspace.shapes.js';
import { Workspaces } from './workspaces.js';

class SetWorkspace {
  @Doc('The new display name.') @IsName() readonly name!: string;
}

@Tool({
  name: 'workspace_set',
  summary: "Change the workspace's display name. Its slug is permanent.",
  effect: 'execute',
  level: 'allow',
  permission: 'workspace:manage',
  idempotent: true,
  input: SetWorkspace,
  output: WorkspaceSummary,
  refuses: [],
  example: { name: 'Finance and Legal' },
})
export class SetWorkspaceTool implements Handler<SetWorkspace, WorkspaceSummary> {
  constructor(private readonly workspaces: Workspaces) {}

  run({ name }: SetWorkspace, call: Call): Promise<WorkspaceSummary> {
    return this.workspaces.rename(call, name);
  }
}
