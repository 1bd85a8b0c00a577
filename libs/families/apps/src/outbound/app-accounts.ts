import { Injectable } from '@nestjs/common';
import type { Session, Writer, Written } from '@remit/database';
import { Grants, People, type Seat } from '@remit/identity';
import type { Call } from '@remit/pipeline';
import { planned } from '@remit/pipeline';
import { Members } from '@remit/workspaces';
import { AppHooks } from '../app/app-hooks.js';
import type { App } from '../app/app.entity.js';

/** The grant ends with the deployment that stops listing its tools, and not by the calendar. */
const GRANT_DAYS = 36_500;

/** An app's service account, and the grant through which production calls its tools. */
export interface AppAccount {
  readonly personId: string;
  readonly grantId: string;
  readonly email: string;
  readonly tools: readonly string[];
  readonly responsible: string;
}

/** The dot keeps it from the names that admins give their service accounts. */
const accountName = ({ label }: App, slug: string): string => `app.${label.replace(new RegExp(`--${slug}$`), '')}`;

/** Apps call tools as members like any other, so levels, groups, held calls and audit need know nothing of them. */
@Injectable()
export class AppAccounts {
  constructor(
    hooks: AppHooks,
    private readonly people: People,
    private readonly members: Members,
    private readonly grants: Grants,
  ) {
    hooks.onArchived(async (writer, { id }) => {
      writer.tx.lock('members');
      const ever = await writer.tx.first<{ person_id: string }>(
        `SELECT g.person_id FROM app_deployment d JOIN access_grant g ON g.id = d.grant_id
         WHERE d.workspace_id = $1 AND d.app_id = $2 LIMIT 1`,
        [writer.tx.workspace, id],
      );
      const member = ever && (await members.of(writer.tx, ever.person_id));
      if (member) await members.end(writer, member);
    });
  }

  /** Nothing if production lists no tools, or an admin has ended the grant or the account. */
  of(db: Session, appId: string): Promise<AppAccount | undefined> {
    return db.first(
      `SELECT p.id AS "personId", g.id AS "grantId", p.email, g.families AS tools,
         (SELECT email FROM member r JOIN person ON person.id = r.person_id
          WHERE r.workspace_id = $1 AND r.id = m.responsible_id) AS responsible
       FROM grant_seat s JOIN access_grant g ON g.id = s.id JOIN person p ON p.id = s.person_id
       JOIN member m ON (m.workspace_id, m.id) = (s.workspace_id, s.member_id)
       WHERE s.workspace_id = $1 AND NOT s.revoked AND s.id = (
         SELECT grant_id FROM app_deployment WHERE workspace_id = $1 AND app_id = $2 ORDER BY number DESC LIMIT 1)`,
      [db.workspace, appId],
    );
  }

  /** Whether there is a tool among these that production cannot call yet. */
  async gains(db: Session, appId: string, tools: readonly string[]): Promise<boolean> {
    const account = await this.of(db, appId);
    return tools.some((tool) => !account?.tools.includes(tool));
  }

  /** What the approver of a deployment is shown of the app's authority, if that changes. */
  async plan(call: Call, app: App, tools: readonly string[]): Promise<Written[]> {
    const old = await this.of(call.db, app.id);
    const label = `for ${app.name}`;
    if (tools.length === 0)
      return old ? [planned(call, 'archive', 'grant', label, { tools: old.tools.join(', ') })] : [];
    const responsible = (await this.responsibleFor(call.db, call.seat)).person.email;
    if (old?.tools.join() === tools.join() && old.responsible === responsible) return [];
    const added = old && (tools.filter((tool) => !old.tools.includes(tool)).join(', ') || 'none');
    const account = accountName(app, call.seat.workspace.slug);
    return [planned(call, 'create', 'grant', label, { tools: tools.join(', '), added, account, responsible })];
  }

  /** Gives the app exactly these tools, in the care of whoever deploys it. Returns the id of its grant. */
  async grant(writer: Writer, app: App, tools: readonly string[], seat: Seat): Promise<string | null> {
    const { tx } = writer;
    const old = await this.of(tx, app.id);
    const same = old?.tools.join() === tools.join();
    if (old && !same) await this.grants.revoke(writer, { id: old.grantId });
    if (tools.length === 0) return null;

    tx.lock('members');
    const responsibleId = (await this.responsibleFor(tx, seat)).id;
    const person = await this.people.ensureService(writer, accountName(app, seat.workspace.slug), seat.workspace.slug);
    const member = await this.members.of(tx, person.id);
    if (member) await this.members.describe(writer, member, { responsibleId });
    const id = member?.id ?? (await this.members.add(writer, person, { role: 'member', responsibleId }));
    if (old && same) return old.grantId;
    const scope = { effect: 'execute', families: tools } as const;
    const grant = await this.grants.create(writer, person.id, { ...scope, name: `App ${app.name}`, days: GRANT_DAYS });
    await this.grants.seat(writer, grant, { member: { id, personId: person.id } });
    return grant.id;
  }

  /** A program answers no held call, so its own responsible person stands in for it. */
  private async responsibleFor(db: Session, { memberId }: Seat): Promise<{ id: string; person: { email: string } }> {
    const member = await this.members.find(db, memberId);
    return member.responsibleId === null ? member : this.members.find(db, member.responsibleId);
  }
}
