import { Tool } from '@remit/kernel';
import type { Call, Handler } from '@remit/pipeline';
import { GroupMembers, GroupSummary } from './group.shapes.js';
import { Groups } from './groups.js';

@Tool({
  name: 'group_member_remove',
  summary: 'Remove members from a group. They lose what it gave them, such as the connections issued to it.',
  effect: 'execute',
  level: 'ask',
  permission: 'members:manage',
  idempotent: true,
  input: GroupMembers,
  output: GroupSummary,
  refuses: ['not_found'],
  example: { group: 'Finance', members: ['colleague@example.com'] },
})
export class RemoveGroupMembersTool implements Handler<GroupMembers, GroupSummary> {
  constructor(private readonly groups: Groups) {}

  async run({ group, members }: GroupMembers, call: Call): Promise<GroupSummary> {
    return this.groups.summaryOf(call.db, await this.groups.place(call, group, members, 'out'));
  }
}
