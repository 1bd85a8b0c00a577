import { PageOf, Tool } from '@remit/kernel';
import type { Call, Handler } from '@remit/pipeline';
import { ListedMember, SearchMembers } from './member.shapes.js';
import { Members } from './members.js';

class MemberPage extends PageOf(ListedMember) {}

@Tool({
  name: 'member_search',
  summary: "List the workspace's people and service accounts with their roles, duties and groups.",
  effect: 'read',
  level: 'allow',
  permission: 'workspace:read',
  input: SearchMembers,
  output: MemberPage,
  refuses: [],
  example: {},
})
export class SearchMembersTool implements Handler<SearchMembers, MemberPage> {
  constructor(private readonly members: Members) {}

  run(search: SearchMembers, { db }: Call): Promise<MemberPage> {
    return this.members.search(db, search);
  }
}
