import { confine, revises, SqlMigration } from './sql-migration.js';

/** Views, and the index by which a grant's work is found to be undone. */
export class Data1798848000008 extends SqlMigration {
  protected readonly sql = `
    CREATE TABLE object_view (
      workspace_id uuid NOT NULL,
      id uuid NOT NULL,
      object_id uuid NOT NULL,
      name text NOT NULL,
      description text,
      query json NOT NULL,
      archived boolean NOT NULL,
      version integer NOT NULL,
      PRIMARY KEY (workspace_id, id),
      FOREIGN KEY (workspace_id, object_id) REFERENCES object
    );
    CREATE UNIQUE INDEX object_view_name_once ON object_view (workspace_id, name) WHERE NOT archived;
    ${confine('object_view', 'SELECT, INSERT, UPDATE')}
    ${revises('object_view')}

    CREATE INDEX version_by_grant ON version (grant_id, at) WHERE grant_id IS NOT NULL;
  `;
}
