import { keywordSql, pageFrom, Params } from '@remit/database';
import { PageOf, Search, Tool } from '@remit/kernel';
import type { Call, Handler } from '@remit/pipeline';
import { GroupSummary } from './group.shapes.js';

class GroupPage extends PageOf(GroupSummary) {}

@Tool({
  name: 'group_search',
  summary: "List the workspace's groups with their members.",
  effect: 'read',
  level: 'allow',
  permission: 'workspace:read',
  input: Search,
  output: GroupPage,
  refuses: [],
  example: {},
})
export class SearchGroupsTool implements Handler<Search, GroupPage> {
  run(search: Search, { db }: Call): Promise<GroupPage> {
    const params = new Params();
    const query = {
      select: `g.id, g.name, g.description, ARRAY(
        SELECT p.email FROM group_member x
        JOIN member m ON m.workspace_id = x.workspace_id AND m.id = x.member_id JOIN person p ON p.id = m.person_id
        WHERE x.workspace_id = g.workspace_id AND x.group_id = g.id AND NOT x.archived AND NOT m.archived
        ORDER BY p.email) AS members`,
      from: 'member_group g',
      where: [
        `g.workspace_id = ${params.add(db.workspace)}`,
        ...keywordSql(search.keyword, ['g.name', 'g.description'], params),
      ],
      orderBy: 'lower(g.name), g.id',
      params,
    };
    return pageFrom<GroupSummary>(db, query, search);
  }
}
