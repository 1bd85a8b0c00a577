import { Injectable, Logger } from '@nestjs/common';
import { Database } from '@remit/database';
import { counted } from '@remit/kernel';
import { Approvals, Background } from '@remit/pipeline';
import { Config, Mailer } from '@remit/platform';
import { PROPOSALS, waitsFor } from './proposal-sql.js';

const LOOK_MS = 60_000;
const LISTED = 50;

interface Due {
  readonly person_id: string;
  readonly email: string;
  readonly workspace: string;
  readonly waiting: readonly { id: string; summary: string; person: string }[];
}

const MEMBER = {
  person: 'm.person_id',
  steward: 'm.steward',
  groups: 'ARRAY(SELECT group_id FROM group_member WHERE member_id = m.id AND NOT archived)',
};

// Of several workers, only the one whose upsert changes the row gets it back.
const CLAIM = `
  WITH due AS (
    SELECT m.person_id, json_agg(json_build_object(
      'id', a.id, 'summary', a.summary, 'person', (SELECT email FROM person WHERE id = a.person_id)) ORDER BY a.id) AS waiting
    FROM ${PROPOSALS} JOIN member m ON m.workspace_id = a.workspace_id AND NOT m.archived
    WHERE a.workspace_id = $1 AND ${waitsFor(MEMBER)}
    GROUP BY m.person_id HAVING min(a.created_at) < now() - interval '15 minutes'
  ), claimed AS (
    INSERT INTO digest (workspace_id, person_id, sent_at) SELECT $1, person_id, now() FROM due ORDER BY person_id
    ON CONFLICT (workspace_id, person_id) DO UPDATE SET sent_at = now() WHERE digest.sent_at < now() - interval '1 day'
    RETURNING person_id
  )
  SELECT person_id, waiting, (SELECT email FROM person WHERE id = person_id) AS email,
    (SELECT slug FROM workspace WHERE id = $1) AS workspace
  FROM due JOIN claimed USING (person_id)`;

/** Mails each steward what waits for them: once something has waited 15 minutes, and at most once a day. */
@Injectable()
export class Digests {
  constructor(
    private readonly config: Config,
    private readonly database: Database,
    private readonly approvals: Approvals,
    private readonly mailer: Mailer,
    background: Background,
  ) {
    background.assign(LOOK_MS, () => this.sendDue());
  }

  private async sendDue(): Promise<void> {
    for (const { id } of await this.database.instance<{ id: string }>('SELECT workspaces_with_proposals() AS id')) {
      for (const due of await this.database.transaction(id, (tx) => tx.rows<Due>(CLAIM, [id]))) {
        await this.send(due).catch((error: unknown) => this.retrySoon(id, due, error));
      }
    }
  }

  private send({ email, workspace, waiting }: Due): Promise<void> {
    const lines = waiting
      .slice(0, LISTED)
      .map(
        ({ id, summary, person }) =>
          `${person} proposes to ${summary}.\n${this.approvals.urlOf({ id, kind: 'proposal' })}`,
      );
    return this.mailer.send({
      to: email,
      subject: `${counted(waiting.length, 'proposal')} for you to decide in ${workspace}`,
      text: [...lines, `Your whole queue: ${this.config.publicUrl}/proposals`].join('\n\n'),
    });
  }

  private async retrySoon(workspace: string, { person_id }: Due, error: unknown): Promise<void> {
    Logger.warn(`A digest was not sent: ${String(error)}`, 'Digests');
    await this.database.transaction(workspace, (tx) =>
      tx.rows(`UPDATE digest SET sent_at = now() - interval '23.5 hours' WHERE workspace_id = $1 AND person_id = $2`, [
        workspace,
        person_id,
      ]),
    );
  }
}
