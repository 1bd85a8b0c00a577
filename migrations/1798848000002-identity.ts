import { AS_OWNER, confine, signal, SqlMigration } from './sql-migration.js';

/** People, their memberships and grants, and the credentials that stand for them. */
export class Identity1798848000002 extends SqlMigration {
  protected readonly sql = `
    -- A person, a grant and a credential can span workspaces, so they belong to the instance.
    CREATE TABLE person (
      id uuid PRIMARY KEY,
      email text NOT NULL UNIQUE CHECK (email = lower(email)),
      name text,
      -- When they last proved that the account is theirs. Single sign-on does not.
      signed_in_at timestamptz,
      -- The workspace whose directory or provider made the account, if one did.
      vouched_by uuid REFERENCES workspace,
      accepted_terms text,
      created_at timestamptz NOT NULL DEFAULT now()
    );
    GRANT SELECT, INSERT, UPDATE ON person TO remit_app;

    CREATE TABLE member (
      workspace_id uuid NOT NULL REFERENCES workspace,
      id uuid NOT NULL,
      person_id uuid NOT NULL REFERENCES person,
      role text NOT NULL CHECK (role IN ('viewer', 'member', 'builder', 'admin', 'owner')),
      steward boolean NOT NULL,
      auditor boolean NOT NULL,
      archived boolean NOT NULL,
      version integer NOT NULL,
      created_at timestamptz NOT NULL DEFAULT now(),
      -- What this workspace's directory or provider calls them.
      name text,
      -- True if the directory added them, which takes no word of theirs.
      enrolled boolean NOT NULL DEFAULT false,
      -- Set for a service account: the member who answers for it.
      responsible_id uuid,
      PRIMARY KEY (workspace_id, id),
      FOREIGN KEY (workspace_id, responsible_id) REFERENCES member
    );
    CREATE UNIQUE INDEX member_once ON member (person_id, workspace_id) WHERE NOT archived;
    ${confine('member', 'SELECT, INSERT, UPDATE')}
    ${signal('member', 'access')}

    CREATE TABLE member_group (
      workspace_id uuid NOT NULL REFERENCES workspace,
      id uuid NOT NULL,
      name text NOT NULL,
      description text,
      version integer NOT NULL,
      PRIMARY KEY (workspace_id, id)
    );
    ${confine('member_group', 'SELECT, INSERT, UPDATE')}

    CREATE TABLE group_member (
      workspace_id uuid NOT NULL,
      id uuid NOT NULL,
      group_id uuid NOT NULL,
      member_id uuid NOT NULL,
      archived boolean NOT NULL,
      version integer NOT NULL,
      PRIMARY KEY (workspace_id, id),
      FOREIGN KEY (workspace_id, group_id) REFERENCES member_group,
      FOREIGN KEY (workspace_id, member_id) REFERENCES member
    );
    CREATE UNIQUE INDEX group_member_once ON group_member (member_id, group_id) WHERE NOT archived;
    CREATE INDEX group_member_by_group ON group_member (workspace_id, group_id);
    ${confine('group_member', 'SELECT, INSERT, UPDATE')}
    ${signal('group_member', 'access')}

    CREATE TABLE access_grant (
      id uuid PRIMARY KEY,
      person_id uuid NOT NULL REFERENCES person,
      name text NOT NULL,
      effect text NOT NULL CHECK (effect IN ('read', 'propose', 'execute')),
      families text[],
      asks_in_client boolean NOT NULL DEFAULT false,
      waits boolean NOT NULL DEFAULT true,
      warned boolean NOT NULL DEFAULT false,
      expires_at timestamptz,
      created_at timestamptz NOT NULL DEFAULT now()
    );
    GRANT SELECT, INSERT, UPDATE ON access_grant TO remit_app;
    ${signal('access_grant', 'access', 'UPDATE')}

    -- A grant reaches a workspace through one membership, so it does not come back when its person does.
    CREATE TABLE grant_seat (
      workspace_id uuid NOT NULL,
      id uuid NOT NULL REFERENCES access_grant,
      member_id uuid NOT NULL,
      person_id uuid NOT NULL,
      revoked boolean NOT NULL,
      version integer NOT NULL,
      offer_id uuid,
      PRIMARY KEY (id, workspace_id),
      FOREIGN KEY (workspace_id, member_id) REFERENCES member
    );
    CREATE INDEX grant_seat_by_member ON grant_seat (workspace_id, member_id);
    ${confine('grant_seat', 'SELECT, INSERT, UPDATE')}
    ${signal('grant_seat', 'access', 'UPDATE')}

    CREATE TABLE credential (
      hash text PRIMARY KEY,
      kind text NOT NULL CHECK (kind IN ('token', 'session', 'link', 'welcome')),
      person_id uuid NOT NULL REFERENCES person,
      grant_id uuid REFERENCES access_grant,
      expires_at timestamptz,
      created_at timestamptz NOT NULL DEFAULT now(),
      owns_account boolean NOT NULL DEFAULT false,
      signed_on uuid[] NOT NULL DEFAULT '{}',
      CHECK ((kind = 'token') = (grant_id IS NOT NULL))
    );
    CREATE INDEX credential_by_person ON credential (person_id);
    GRANT SELECT, INSERT, UPDATE (expires_at), DELETE ON credential TO remit_app;
    ${signal('credential', 'access', 'UPDATE OR DELETE')}

    -- All that is needed to authorize a call. Null if the grant has ended or reaches no workspace any more.
    CREATE FUNCTION identify(the_person uuid, the_grant uuid) RETURNS json LANGUAGE plpgsql STABLE ${AS_OWNER} AS $$
    BEGIN
      RETURN (
        SELECT json_build_object(
          'person', json_build_object('id', p.id, 'email', p.email, 'name', p.name),
          'grant', CASE WHEN g.id IS NOT NULL THEN
            json_build_object('id', g.id, 'name', g.name, 'effect', g.effect, 'families', g.families,
                              'asksInClient', g.asks_in_client, 'waits', g.waits) END,
          'seats', coalesce(reach.seats, '[]'))
        FROM person p
        LEFT JOIN access_grant g
          ON g.id = the_grant AND g.person_id = p.id AND (g.expires_at IS NULL OR g.expires_at > now())
        CROSS JOIN LATERAL (
          SELECT json_agg(json_build_object(
            'workspace', json_build_object(
              'id', w.id, 'slug', w.slug, 'name', w.name, 'development', w.development, 'revision', w.revision,
              'archived', w.archived, 'stopped', w.stopped, 'policy', w.policy),
            'groups', ARRAY(SELECT group_id FROM group_member WHERE member_id = m.id AND NOT archived),
            'memberId', m.id, 'role', m.role, 'steward', m.steward, 'auditor', m.auditor,
            'enrolled', m.enrolled) ORDER BY m.enrolled, w.slug) AS seats
          FROM member m JOIN workspace w ON w.id = m.workspace_id
          WHERE m.person_id = p.id AND NOT m.archived AND (NOT w.archived OR (the_grant IS NULL AND m.role = 'owner'))
            AND (the_grant IS NULL OR EXISTS (
            SELECT FROM grant_seat s
            WHERE s.id = the_grant AND s.workspace_id = m.workspace_id AND s.member_id = m.id AND NOT s.revoked))
        ) reach
        WHERE p.id = the_person AND (the_grant IS NULL OR (g.id IS NOT NULL AND reach.seats IS NOT NULL)));
    END $$;
  `;
}
