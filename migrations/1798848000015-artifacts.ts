import { AS_OWNER, appendOnly, confine, SqlMigration } from './sql-migration.js';

/** Artifacts and their saved versions. Their source and output are files on the runner. */
export class Artifacts1798848000015 extends SqlMigration {
  protected readonly sql = `
    CREATE TABLE artifact (
      workspace_id uuid NOT NULL REFERENCES workspace,
      id uuid NOT NULL,
      name text NOT NULL,
      label text NOT NULL UNIQUE,
      kind text NOT NULL,
      maker_id uuid NOT NULL,
      access text NOT NULL,
      tags text[] NOT NULL,
      saved integer NOT NULL,
      workspace_from integer NOT NULL,
      public_from integer NOT NULL,
      archived boolean NOT NULL,
      taken_down text,
      changed_at timestamptz NOT NULL,
      version integer NOT NULL,
      PRIMARY KEY (workspace_id, id),
      FOREIGN KEY (workspace_id, maker_id) REFERENCES member
    );
    CREATE UNIQUE INDEX artifact_name_once ON artifact (workspace_id, lower(name));
    CREATE INDEX artifact_by_time ON artifact (workspace_id, changed_at);
    ${confine('artifact', 'SELECT, INSERT, UPDATE')}

    CREATE TABLE artifact_version (
      workspace_id uuid NOT NULL,
      id uuid NOT NULL,
      artifact_id uuid NOT NULL,
      number integer NOT NULL,
      commit text NOT NULL,
      outputs text[] NOT NULL,
      bytes integer NOT NULL,
      version integer NOT NULL,
      PRIMARY KEY (workspace_id, id),
      UNIQUE (workspace_id, artifact_id, number),
      FOREIGN KEY (workspace_id, artifact_id) REFERENCES artifact
    );
    ${confine('artifact_version', 'SELECT, INSERT')}
    ${appendOnly('artifact_version')}

    CREATE FUNCTION artifact_at(wanted text) RETURNS TABLE ("workspaceId" uuid, id uuid)
      LANGUAGE sql STABLE ${AS_OWNER} AS $$ SELECT workspace_id, id FROM artifact WHERE label = wanted $$;
  `;
}
