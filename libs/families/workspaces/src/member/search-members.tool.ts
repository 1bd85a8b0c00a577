import { PageOf, Search, Tool } from '@remit/kernel';
import type { Call, Handler } from '@remit/pipeline';
import { ListedMember } from './member.shapes.js';
import { Members } from './members.js';

class MemberPage extends PageOf(ListedMember) {}

@Tool({
  name: 'member_search',
  summary: "List the workspace's people with their roles, duties and groups.",
  effect: 'read',
  level: 'allow',
  permission: 'workspace:read',
  input: Search,
  output: MemberPage,
  refuses: [],
  example: {},
})
export class SearchMembersTool implements Handler<Search, MemberPage> {
  constructor(private readonly members: Members) {}

  run(search: Search, { db }: Call): Promise<MemberPage> {
    return this.members.search(db, search);
  }
}
