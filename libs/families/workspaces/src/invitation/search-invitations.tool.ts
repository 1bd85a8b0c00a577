import { keywordSql, pageFrom, Params } from '@remit/database';
import { Doc, PageOf, Search, Tool } from '@remit/kernel';
import type { Call, Handler } from '@remit/pipeline';
import { IsString } from 'class-validator';
import { InvitationSummary } from './invitation.shapes.js';

class SentInvitation extends InvitationSummary {
  @Doc('The address that is invited.') @IsString() readonly email!: string;
}

class InvitationPage extends PageOf(SentInvitation) {}

@Tool({
  name: 'invitation_search',
  summary: "List the workspace's open invitations.",
  effect: 'read',
  level: 'none',
  permission: 'members:manage',
  input: Search,
  output: InvitationPage,
  refuses: [],
  example: {},
})
export class SearchInvitationsTool implements Handler<Search, InvitationPage> {
  run(search: Search, { db }: Call): Promise<InvitationPage> {
    const params = new Params();
    const query = {
      select: 'i.id, i.email, i.role, i.expires_at, p.email AS invited_by',
      from: `invitation i JOIN member m ON m.workspace_id = i.workspace_id AND m.id = i.inviter_id
        JOIN person p ON p.id = m.person_id`,
      where: [
        `i.workspace_id = ${params.add(db.workspace)} AND i.status = 'open' AND i.expires_at > now() AND NOT m.archived`,
        ...keywordSql(search.keyword, ['i.email'], params),
      ],
      orderBy: 'i.email',
      params,
    };
    return pageFrom<SentInvitation>(db, query, search);
  }
}
