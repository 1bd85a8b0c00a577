import { AS_OWNER, confine, SqlMigration } from './sql-migration.js';

/** Passkeys, invitations, single sign-on and SCIM. */
export class SignIn1798848000005 extends SqlMigration {
  protected readonly sql = `
    CREATE TABLE passkey (
      id uuid PRIMARY KEY,
      person_id uuid NOT NULL REFERENCES person,
      name text NOT NULL,
      credential_id text NOT NULL UNIQUE,
      public_key bytea NOT NULL,
      counter bigint NOT NULL,
      created_at timestamptz NOT NULL,
      used_at timestamptz
    );
    CREATE INDEX passkey_by_person ON passkey (person_id);
    GRANT SELECT, INSERT, UPDATE, DELETE ON passkey TO remit_app;

    CREATE TABLE spent_challenge (challenge bytea PRIMARY KEY, expires_at timestamptz NOT NULL);
    GRANT SELECT, INSERT, DELETE ON spent_challenge TO remit_app;

    CREATE TABLE invitation (
      workspace_id uuid NOT NULL REFERENCES workspace,
      id uuid NOT NULL,
      email text NOT NULL,
      role text NOT NULL,
      inviter_id uuid NOT NULL,
      status text NOT NULL CHECK (status IN ('open', 'accepted', 'withdrawn')),
      expires_at timestamptz NOT NULL,
      version integer NOT NULL,
      PRIMARY KEY (workspace_id, id),
      FOREIGN KEY (workspace_id, inviter_id) REFERENCES member
    );
    CREATE UNIQUE INDEX invitation_once ON invitation (email, workspace_id) WHERE status = 'open';
    ${confine('invitation', 'SELECT, INSERT, UPDATE')}

    -- An invitation holds only for as long as its sender could send it again.
    CREATE FUNCTION invitations_to(address text)
    RETURNS TABLE (workspace_id uuid, id uuid, workspace text, workspace_name text, role text, invited_by text,
                   expires_at timestamptz) LANGUAGE sql STABLE ${AS_OWNER} AS $$
      SELECT w.id, i.id, w.slug, w.name, i.role, p.email, i.expires_at FROM invitation i
      JOIN workspace w ON w.id = i.workspace_id AND NOT w.archived
      JOIN member m ON m.workspace_id = i.workspace_id AND m.id = i.inviter_id AND NOT m.archived
      JOIN person p ON p.id = m.person_id
      WHERE i.email = address AND i.status = 'open' AND i.expires_at > now()
        AND (m.role = 'owner' OR (m.role = 'admin' AND i.role <> 'owner'))
      ORDER BY i.id
    $$;

    CREATE TABLE sso_provider (
      workspace_id uuid PRIMARY KEY REFERENCES workspace,
      id uuid NOT NULL,
      enabled boolean NOT NULL,
      issuer text NOT NULL,
      client_id text NOT NULL,
      sealed_client_secret text,
      scope text NOT NULL,
      domains text[] NOT NULL,
      role text NOT NULL,
      groups_claim text NOT NULL,
      groups json NOT NULL,
      version integer NOT NULL
    );
    ${confine('sso_provider', 'SELECT, INSERT, UPDATE')}

    -- Who a provider's subject is, for this workspace alone.
    CREATE TABLE sso_identity (
      workspace_id uuid NOT NULL REFERENCES workspace,
      id uuid NOT NULL,
      issuer text NOT NULL,
      subject text NOT NULL,
      person_id uuid NOT NULL REFERENCES person,
      version integer NOT NULL,
      PRIMARY KEY (workspace_id, issuer, subject)
    );
    ${confine('sso_identity', 'SELECT, INSERT')}

    CREATE TABLE scim_directory (
      workspace_id uuid PRIMARY KEY REFERENCES workspace,
      id uuid NOT NULL,
      token_hash text UNIQUE,
      role text NOT NULL,
      version integer NOT NULL
    );
    ${confine('scim_directory', 'SELECT, INSERT, UPDATE')}

    CREATE FUNCTION workspace_of_scim_token(hash text) RETURNS uuid LANGUAGE sql STABLE ${AS_OWNER}
      RETURN (SELECT w.id FROM scim_directory d JOIN workspace w ON w.id = d.workspace_id
              WHERE d.token_hash = hash AND NOT w.archived);

    -- A user or group as the company's directory describes it, and the person or group that it stands for.
    CREATE TABLE scim_resource (
      workspace_id uuid NOT NULL REFERENCES workspace,
      id uuid NOT NULL,
      kind text NOT NULL CHECK (kind IN ('user', 'group')),
      name text NOT NULL,
      target_id uuid NOT NULL,
      document jsonb NOT NULL,
      archived boolean NOT NULL,
      version integer NOT NULL,
      PRIMARY KEY (workspace_id, id)
    );
    CREATE UNIQUE INDEX scim_name_once ON scim_resource (workspace_id, kind, name) WHERE NOT archived;
    CREATE UNIQUE INDEX scim_target_once ON scim_resource (workspace_id, kind, target_id) WHERE NOT archived;
    ${confine('scim_resource', 'SELECT, INSERT, UPDATE')}
  `;
}
