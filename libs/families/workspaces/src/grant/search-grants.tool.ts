import { keywordSql, pageFrom, Params } from '@remit/database';
import { Default, Doc, holds, IsOneOf, IsTime, OrNull, PageOf, Search, Tool } from '@remit/kernel';
import type { Call, Handler } from '@remit/pipeline';
import { IsBoolean, IsString } from 'class-validator';
import { GrantSummary } from './grant.shapes.js';

class SearchGrants extends Search {
  @Doc('connected: clients that hold a grant. issued: connections that members and groups may claim.')
  @Default('connected')
  @IsOneOf(['connected', 'issued'])
  readonly kind!: 'connected' | 'issued';
}

class ListedGrant extends GrantSummary {
  @Doc("The workspace's slug.") @IsString() readonly workspace!: string;
  @Doc('The email address of the member whom it is for.') @IsString() @OrNull() readonly person!: string | null;
  @Doc('The group that it is issued to.') @IsString() @OrNull() readonly group!: string | null;
  @Doc('The service account that holds it.') @IsString() @OrNull() readonly service_account!: string | null;
  @Doc('Whether the client may ask in its own window.') @IsBoolean() readonly asks_in_client!: boolean;
  @Doc('False if a call that would be held fails instead.') @IsBoolean() readonly waits!: boolean;
  @Doc('When it was made.') @IsTime() readonly created_at!: string;
  @Doc('When it expires.') @IsTime() @OrNull() readonly expires_at!: string | null;
  @Doc('When it last made a call here.') @IsTime() @OrNull() readonly last_used_at!: string | null;
}

class GrantPage extends PageOf(ListedGrant) {}

/** Both kinds, with the same columns. */
const KINDS = {
  connected: `SELECT s.workspace_id, s.revoked, s.member_id, NULL::uuid AS group_id, a.id, a.name, a.effect, a.families,
    a.asks_in_client, a.waits, a.created_at, a.expires_at FROM grant_seat s JOIN access_grant a ON a.id = s.id`,
  issued: `SELECT *, false AS asks_in_client, true AS waits FROM grant_offer`,
};

@Tool({
  name: 'grant_search',
  summary: "List your connected clients with their scopes and last use. Admins see the whole workspace's.",
  effect: 'read',
  level: 'allow',
  permission: 'workspace:read',
  input: SearchGrants,
  output: GrantPage,
  refuses: [],
  example: {},
})
export class SearchGrantsTool implements Handler<SearchGrants, GrantPage> {
  run(search: SearchGrants, { db, seat }: Call): Promise<GrantPage> {
    const params = new Params();
    const own = (): string =>
      `(${params.add(seat.memberId)} IN (m.id, m.responsible_id) OR g.group_id = ANY (${params.add(seat.groups)}))`;
    const query = {
      select: `g.id, g.name, g.effect, g.families, w.slug AS workspace, p.email AS person, x.name AS "group",
        CASE WHEN m.responsible_id IS NOT NULL THEN p.name END AS service_account,
        g.asks_in_client, g.waits, g.created_at, g.expires_at,
        (SELECT max(at) FROM event WHERE grant_id = g.id) AS last_used_at`,
      from: `(${KINDS[search.kind]}) g JOIN workspace w ON w.id = g.workspace_id
        LEFT JOIN member m ON m.workspace_id = w.id AND m.id = g.member_id LEFT JOIN person p ON p.id = m.person_id
        LEFT JOIN member_group x ON x.workspace_id = w.id AND x.id = g.group_id`,
      where: [
        `w.id = ${params.add(db.workspace)}`,
        'NOT g.revoked AND m.archived IS NOT TRUE AND (g.expires_at IS NULL OR g.expires_at > now())',
        ...(holds(seat.role, 'grants:manage') ? [] : [own()]),
        ...keywordSql(search.keyword, ['g.name', 'p.email', 'x.name'], params),
      ],
      orderBy: 'g.id DESC',
      params,
    };
    return pageFrom<ListedGrant>(db, query, search);
  }
}
