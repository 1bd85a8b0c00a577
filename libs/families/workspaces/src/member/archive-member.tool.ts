import { Tool } from '@remit/kernel';
import type { Call, Handler } from '@remit/pipeline';
import { MemberRef, MemberSummary } from './member.shapes.js';
import { Members } from './members.js';

@Tool({
  name: 'member_archive',
  summary: 'Remove a person from the workspace and end their grants. Their history stays.',
  effect: 'execute',
  level: 'ask',
  permission: 'members:manage',
  input: MemberRef,
  output: MemberSummary,
  refuses: ['not_found', 'last_owner'],
  example: { member: 'colleague@example.com' },
})
export class ArchiveMemberTool implements Handler<MemberRef, MemberSummary> {
  constructor(private readonly members: Members) {}

  run({ member }: MemberRef, call: Call): Promise<MemberSummary> {
    return this.members.archive(call, member);
  }
}
