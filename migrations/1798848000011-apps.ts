import { AS_OWNER, confine, SqlMigration } from './sql-migration.js';

/** Apps with their branches, deployments and backups. Their code and data are files on the runner. */
export class Apps1798848000011 extends SqlMigration {
  protected readonly sql = `
    CREATE TABLE app (
      workspace_id uuid NOT NULL REFERENCES workspace,
      id uuid NOT NULL,
      name text NOT NULL,
      label text NOT NULL,
      access text NOT NULL,
      taken_down text,
      limits json NOT NULL DEFAULT '{}',
      archived boolean NOT NULL,
      version integer NOT NULL,
      PRIMARY KEY (workspace_id, id)
    );
    CREATE UNIQUE INDEX app_name_once ON app (workspace_id, lower(name)) WHERE NOT archived;
    CREATE UNIQUE INDEX app_label_once ON app (label) WHERE NOT archived;
    ${confine('app', 'SELECT, INSERT, UPDATE')}

    CREATE TABLE app_branch (
      workspace_id uuid NOT NULL,
      id uuid NOT NULL,
      app_id uuid NOT NULL,
      name text NOT NULL,
      label text NOT NULL,
      state text NOT NULL,
      version integer NOT NULL,
      PRIMARY KEY (workspace_id, id),
      FOREIGN KEY (workspace_id, app_id) REFERENCES app
    );
    CREATE UNIQUE INDEX app_branch_name_once ON app_branch (workspace_id, app_id, name) WHERE state = 'open';
    CREATE INDEX app_branch_by_label ON app_branch (label) WHERE state = 'open';
    ${confine('app_branch', 'SELECT, INSERT, UPDATE')}

    CREATE TABLE app_deployment (
      workspace_id uuid NOT NULL,
      id uuid NOT NULL,
      app_id uuid NOT NULL,
      number integer NOT NULL,
      kind text NOT NULL,
      commit text NOT NULL,
      branch text,
      migrations text[] NOT NULL,
      manifest json NOT NULL,
      grant_id uuid REFERENCES access_grant,
      person text NOT NULL,
      at timestamptz NOT NULL,
      version integer NOT NULL,
      PRIMARY KEY (workspace_id, id),
      UNIQUE (workspace_id, app_id, number),
      FOREIGN KEY (workspace_id, app_id) REFERENCES app
    );
    ${confine('app_deployment', 'SELECT, INSERT')}

    CREATE TABLE app_backup (
      workspace_id uuid NOT NULL,
      id uuid NOT NULL,
      app_id uuid NOT NULL,
      reason text NOT NULL,
      data uuid NOT NULL,
      bytes double precision NOT NULL,
      at timestamptz NOT NULL,
      version integer NOT NULL,
      PRIMARY KEY (workspace_id, id),
      FOREIGN KEY (workspace_id, app_id) REFERENCES app
    );
    CREATE INDEX app_backup_by_app ON app_backup (workspace_id, app_id, at);
    ${confine('app_backup', 'SELECT, INSERT')}

    CREATE TABLE app_release (
      workspace_id uuid NOT NULL REFERENCES workspace,
      id uuid NOT NULL,
      commit text NOT NULL,
      data uuid NOT NULL,
      PRIMARY KEY (workspace_id, id)
    );
    ${confine('app_release', 'SELECT, INSERT, UPDATE, DELETE')}

    CREATE FUNCTION site_at(wanted text)
      RETURNS TABLE ("workspaceId" uuid, "appId" uuid, id uuid, name text, branch text, public boolean,
                     "takenDown" boolean, limits json, stopped boolean)
      LANGUAGE sql STABLE ${AS_OWNER} AS $$
        SELECT w.id, a.id, site.id, a.name, site.branch, access = 'public' AND site.branch IS NULL,
          taken_down IS NOT NULL, limits, stopped
        FROM (
          SELECT workspace_id, id AS app_id, id, NULL AS branch FROM app WHERE label = wanted AND NOT archived
          UNION ALL SELECT workspace_id, app_id, id, name FROM app_branch WHERE label = wanted AND state = 'open'
        ) site
        JOIN app a ON (a.workspace_id, a.id) = (site.workspace_id, site.app_id) AND NOT a.archived
        JOIN workspace w ON w.id = site.workspace_id
        ORDER BY site.branch NULLS FIRST
      $$;
  `;
}
