import { checkOwnsAccount } from '@remit/identity';
import { Doc, IsName, Tool } from '@remit/kernel';
import type { Call, Handler } from '@remit/pipeline';
import { WorkspaceSummary } from './workspace.shapes.js';
import { Workspaces } from './workspaces.js';

class CreateWorkspace {
  @Doc('Its display name.') @IsName() readonly name!: string;
  @Doc('Its permanent name: small letters, digits and hyphens.') @IsName() readonly slug!: string;
}

@Tool({
  name: 'workspace_create',
  summary: 'Create a workspace that you own.',
  effect: 'execute',
  level: 'none',
  permission: 'self',
  additive: true,
  input: CreateWorkspace,
  output: WorkspaceSummary,
  refuses: ['taken'],
  example: { name: 'Finance', slug: 'finance' },
})
export class CreateWorkspaceTool implements Handler<CreateWorkspace, WorkspaceSummary> {
  constructor(private readonly workspaces: Workspaces) {}

  async run({ name, slug }: CreateWorkspace, call: Call): Promise<WorkspaceSummary> {
    checkOwnsAccount(call.caller, 'create a workspace');
    const workspace = { slug, name, development: false };
    call.founded(await this.workspaces.create(call, workspace, call.caller.person));
    return workspace;
  }
}
