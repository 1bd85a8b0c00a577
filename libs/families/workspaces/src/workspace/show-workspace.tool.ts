import { Doc, IsListOf, IsMap, IsShape, NoParams, Tool } from '@remit/kernel';
import type { Call, Handler } from '@remit/pipeline';
import { Sealing } from '@remit/platform';
import { IsString } from 'class-validator';
import { ListedMember } from '../member/member.shapes.js';
import { Members } from '../member/members.js';
import { fieldsOf, PolicyFields } from './policy.shapes.js';
import { WorkspaceParts } from './workspace-parts.js';
import { WorkspaceSummary } from './workspace.shapes.js';
import { Workspaces } from './workspaces.js';

class WorkspaceDetails extends WorkspaceSummary {
  @Doc('Its first 20 members; member_search has all.')
  @IsListOf(ListedMember)
  readonly members!: readonly ListedMember[];

  @Doc('How many members and other things it has, by kind.')
  @IsMap({ type: 'integer' })
  readonly counts!: Readonly<Record<string, number>>;

  @Doc('What its owner has decided.') @IsShape(PolicyFields) readonly policy!: PolicyFields;

  @Doc('The P-256 key that secrets are sealed to: an uncompressed point in base64url.')
  @IsString()
  readonly public_key!: string;
}

@Tool({
  name: 'workspace_show',
  summary: "Show the workspace's name, members, how much it holds, and the public key that secrets are sealed to.",
  effect: 'read',
  level: 'allow',
  permission: 'workspace:read',
  input: NoParams,
  output: WorkspaceDetails,
  refuses: [],
  example: {},
})
export class ShowWorkspaceTool implements Handler<NoParams, WorkspaceDetails> {
  constructor(
    private readonly workspaces: Workspaces,
    private readonly members: Members,
    private readonly parts: WorkspaceParts,
    private readonly sealing: Sealing,
  ) {}

  async run(_: NoParams, call: Call): Promise<WorkspaceDetails> {
    const [{ slug, name, development, policy }, members, counts] = await Promise.all([
      this.workspaces.current(call.db),
      this.members.search(call.db, { page: 1, per_page: 20 }),
      this.parts.counts(call),
    ]);
    return {
      ...{ slug, name, development, members: members.items, policy: fieldsOf(policy) },
      counts: { members: members.total_count, ...counts },
      public_key: this.sealing.publicKeyOf(call.db.workspace),
    };
  }
}
