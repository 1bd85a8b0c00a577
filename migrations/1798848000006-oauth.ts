import { AS_OWNER, confine, SqlMigration } from './sql-migration.js';

/** The OAuth server's records, and the offers from which members claim their grants. */
export class OAuth1798848000006 extends SqlMigration {
  protected readonly sql = `
    CREATE TABLE oauth_record (
      key text PRIMARY KEY,
      grant_id uuid,
      payload bytea NOT NULL,
      consumed_at timestamptz,
      expires_at timestamptz
    );
    CREATE INDEX oauth_record_by_grant ON oauth_record (grant_id);
    GRANT SELECT, INSERT, UPDATE, DELETE ON oauth_record TO remit_app;

    CREATE TABLE grant_offer (
      workspace_id uuid NOT NULL,
      id uuid NOT NULL,
      name text NOT NULL,
      member_id uuid,
      group_id uuid,
      effect text NOT NULL CHECK (effect IN ('read', 'propose', 'execute')),
      families text[],
      expires_at timestamptz NOT NULL,
      revoked boolean NOT NULL,
      version integer NOT NULL,
      created_at timestamptz NOT NULL DEFAULT now(),
      PRIMARY KEY (workspace_id, id),
      FOREIGN KEY (workspace_id, member_id) REFERENCES member,
      FOREIGN KEY (workspace_id, group_id) REFERENCES member_group,
      CHECK (num_nonnulls(member_id, group_id) = 1)
    );
    ${confine('grant_offer', 'SELECT, INSERT, UPDATE')}
    ALTER TABLE grant_seat ADD FOREIGN KEY (workspace_id, offer_id) REFERENCES grant_offer;

    -- Service accounts' grants in their last two weeks, or the last third of a shorter life, and whom to tell.
    CREATE FUNCTION expiring_grants()
    RETURNS TABLE (id uuid, name text, account text, workspace text, expires_at timestamptz, recipients text[])
    LANGUAGE sql STABLE ${AS_OWNER} AS $$
      SELECT g.id, g.name, p.name, w.name, g.expires_at, ARRAY(
        SELECT email FROM member r JOIN person ON person.id = r.person_id
        WHERE r.workspace_id = w.id AND NOT r.archived AND (r.id = m.responsible_id OR r.role = 'owner'))
      FROM access_grant g JOIN grant_seat s ON s.id = g.id AND NOT s.revoked
      JOIN member m ON m.workspace_id = s.workspace_id AND m.id = s.member_id AND m.responsible_id IS NOT NULL
      JOIN person p ON p.id = m.person_id JOIN workspace w ON w.id = m.workspace_id
      WHERE NOT g.warned AND g.expires_at > now()
        AND g.expires_at < now() + least(interval '14 days', (g.expires_at - g.created_at) / 3)
    $$;
  `;
}
