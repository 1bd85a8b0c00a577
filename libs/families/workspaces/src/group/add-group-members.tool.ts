import { Tool } from '@remit/kernel';
import type { Call, Handler } from '@remit/pipeline';
import { GroupMembers, GroupSummary } from './group.shapes.js';
import { Groups } from './groups.js';

@Tool({
  name: 'group_member_add',
  summary: 'Add members to a group, and so give them all that the group may do. An admin answers.',
  effect: 'execute',
  level: 'ask',
  permission: 'members:manage',
  answeredBy: 'admin',
  additive: true,
  idempotent: true,
  input: GroupMembers,
  output: GroupSummary,
  refuses: ['not_found'],
  example: { group: 'Finance', members: ['colleague@example.com'] },
})
export class AddGroupMembersTool implements Handler<GroupMembers, GroupSummary> {
  constructor(private readonly groups: Groups) {}

  async run({ group, members }: GroupMembers, call: Call): Promise<GroupSummary> {
    return this.groups.summaryOf(call.db, await this.groups.place(call, group, members, 'in'));
  }
}
