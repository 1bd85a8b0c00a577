import { keywordSql, pageFrom, Params } from '@remit/database';
import { Doc, holds, IsTime, OrNull, PageOf, Search, Tool } from '@remit/kernel';
import type { Call, Handler } from '@remit/pipeline';
import { IsString } from 'class-validator';
import { GrantSummary } from './grant.shapes.js';

class ConnectedClient extends GrantSummary {
  @Doc('The email address of the person whom it acts for.') @IsString() readonly person!: string;
  @Doc('When it was issued.') @IsTime() readonly created_at!: string;
  @Doc('When it expires.') @IsTime() @OrNull() readonly expires_at!: string | null;
  @Doc('When it last made a call here.') @IsTime() @OrNull() readonly last_used_at!: string | null;
}

class GrantPage extends PageOf(ConnectedClient) {}

@Tool({
  name: 'grant_search',
  summary: "List your connected clients with their scopes and last use. Admins see the whole workspace's.",
  effect: 'read',
  level: 'allow',
  permission: 'workspace:read',
  input: Search,
  output: GrantPage,
  refuses: [],
  example: {},
})
export class SearchGrantsTool implements Handler<Search, GrantPage> {
  run(search: Search, { db, seat }: Call): Promise<GrantPage> {
    const params = new Params();
    const query = {
      select: `g.id, g.name, g.effect, g.families, p.email AS person, g.created_at, g.expires_at,
               (SELECT max(at) FROM event WHERE grant_id = g.id) AS last_used_at`,
      from: 'grant_seat s JOIN access_grant g ON g.id = s.id JOIN person p ON p.id = g.person_id',
      where: [
        `s.workspace_id = ${params.add(db.workspace)}`,
        'NOT s.revoked AND (g.expires_at IS NULL OR g.expires_at > now())',
        ...(holds(seat.role, 'grants:manage') ? [] : [`s.member_id = ${params.add(seat.memberId)}`]),
        ...keywordSql(search.keyword, ['g.name', 'p.email'], params),
      ],
      orderBy: 'g.id DESC',
      params,
    };
    return pageFrom<ConnectedClient>(db, query, search);
  }
}
