import { Default, Doc, Tool } from '@remit/kernel';
import type { Call, Handler } from '@remit/pipeline';
import { IsBoolean } from 'class-validator';
import { Workspaces } from './workspaces.js';

class Archival {
  @Doc('False restores an archived workspace. Its tokens stay ended.')
  @Default(true)
  @IsBoolean()
  readonly archived!: boolean;
}

@Tool({
  name: 'workspace_archive',
  summary: 'Close the workspace to all but its owners, and end every token. Nothing is deleted.',
  effect: 'execute',
  level: 'none',
  permission: 'policy:set',
  idempotent: true,
  input: Archival,
  output: Archival,
  refuses: [],
  example: {},
})
export class ArchiveWorkspaceTool implements Handler<Archival, Archival> {
  constructor(private readonly workspaces: Workspaces) {}

  async run({ archived }: Archival, call: Call): Promise<Archival> {
    await this.workspaces.setArchived(call, archived);
    return { archived };
  }
}
