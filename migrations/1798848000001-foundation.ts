import { CREATE_APP_ROLE } from '@remit/database';
import { appendOnly, AS_OWNER, confine, SqlMigration } from './sql-migration.js';

/** The application's role, workspaces, and the version store. */
export class Foundation1798848000001 extends SqlMigration {
  protected readonly sql = `
    ${CREATE_APP_ROLE}
    GRANT USAGE ON SCHEMA public TO remit_app;
    ALTER DEFAULT PRIVILEGES REVOKE EXECUTE ON FUNCTIONS FROM PUBLIC;
    ALTER DEFAULT PRIVILEGES IN SCHEMA public GRANT EXECUTE ON FUNCTIONS TO remit_app;

    CREATE FUNCTION current_workspace() RETURNS uuid LANGUAGE sql STABLE
      RETURN nullif(current_setting('remit.workspace', true), '')::uuid;

    CREATE FUNCTION open_to_owner(target regclass) RETURNS void LANGUAGE plpgsql AS $$ BEGIN
      EXECUTE format('CREATE POLICY owner ON %s TO %I USING (true)', target, current_user);
    END $$;

    CREATE FUNCTION refuse_change() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
      -- Erasing a person takes their address out of history. The application's role cannot update it at all.
      IF TG_TABLE_NAME = 'version' AND TG_OP = 'UPDATE' AND current_setting('remit.erasing', true) = 'on' THEN
        RETURN NULL;
      END IF;
      RAISE EXCEPTION '% is append-only', TG_TABLE_NAME;
    END $$;

    CREATE FUNCTION send_signal() RETURNS trigger LANGUAGE plpgsql AS $$
    DECLARE changed jsonb := to_jsonb(coalesce(NEW, OLD));
    BEGIN
      PERFORM pg_notify('remit', json_build_object(
        'topic', TG_ARGV[0], 'workspace', changed->'workspace_id', 'person', changed->'person_id', 'id', changed->'id'
      )::text);
      RETURN NULL;
    END $$;

    CREATE TABLE workspace (
      id uuid PRIMARY KEY,
      slug text NOT NULL UNIQUE,
      name text NOT NULL,
      development boolean NOT NULL,
      archived boolean NOT NULL DEFAULT false,
      -- True while it is stopped for want of payment.
      stopped boolean NOT NULL DEFAULT false,
      policy json NOT NULL DEFAULT '{}',
      version integer NOT NULL,
      revision bigint NOT NULL DEFAULT 1,
      created_at timestamptz NOT NULL DEFAULT now()
    );
    ${confine('workspace', 'SELECT, INSERT, UPDATE', 'id')}

    CREATE FUNCTION raise_revision() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
      UPDATE workspace SET revision = revision + 1 WHERE id = NEW.workspace_id;
      RETURN NULL;
    END $$;

    CREATE FUNCTION workspace_id_of(wanted text) RETURNS uuid LANGUAGE sql STABLE ${AS_OWNER}
      RETURN (SELECT id FROM workspace WHERE slug = wanted);

    CREATE FUNCTION count_workspaces() RETURNS bigint LANGUAGE sql STABLE ${AS_OWNER}
      RETURN (SELECT count(*) FROM workspace);

    CREATE TABLE version (
      workspace_id uuid NOT NULL,
      id uuid NOT NULL,
      version integer NOT NULL,
      at timestamptz NOT NULL DEFAULT statement_timestamp(),
      kind text NOT NULL,
      object_id uuid,
      action text NOT NULL,
      state json NOT NULL,
      correlation_id uuid NOT NULL,
      tool text NOT NULL,
      person_id uuid,
      grant_id uuid,
      PRIMARY KEY (id, version, workspace_id)
    );
    CREATE INDEX version_by_call ON version (correlation_id);
    CREATE INDEX version_of_set_up ON version (workspace_id) WHERE object_id IS NULL;
    ${confine('version', 'SELECT, INSERT')}
    ${appendOnly('version')}
  `;
}
