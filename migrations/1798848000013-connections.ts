import { confine, revises, signal, SqlMigration } from './sql-migration.js';

/** Connections, and the operations that each import of a description gave them. */
export class Connections1798848000013 extends SqlMigration {
  protected readonly sql = `
    -- An import never changes, so a replica can keep its operations for as long as it likes. Both files are gzip.
    CREATE TABLE connection_import (
      workspace_id uuid NOT NULL REFERENCES workspace,
      id uuid NOT NULL,
      number integer NOT NULL,
      facts json NOT NULL,
      source bytea NOT NULL,
      operations bytea NOT NULL,
      PRIMARY KEY (workspace_id, id),
      UNIQUE (workspace_id, number)
    );
    ALTER TABLE connection_import ALTER source SET STORAGE EXTERNAL, ALTER operations SET STORAGE EXTERNAL;
    ${confine('connection_import', 'SELECT, INSERT')}

    CREATE TABLE connection (
      workspace_id uuid NOT NULL,
      id uuid NOT NULL,
      name text NOT NULL,
      app_id uuid,
      settings json NOT NULL,
      groups uuid[] NOT NULL,
      import_id uuid NOT NULL,
      archived boolean NOT NULL,
      version integer NOT NULL,
      PRIMARY KEY (workspace_id, id),
      FOREIGN KEY (workspace_id, import_id) REFERENCES connection_import,
      FOREIGN KEY (workspace_id, app_id) REFERENCES app
    );
    CREATE UNIQUE INDEX connection_name_once ON connection (workspace_id, name) WHERE NOT archived;
    ${confine('connection', 'SELECT, INSERT, UPDATE')}
    ${revises('connection')}
    ${signal('connection', 'access')}

    CREATE TABLE connection_health (
      workspace_id uuid NOT NULL,
      id uuid NOT NULL,
      ok boolean NOT NULL,
      detail text NOT NULL,
      at timestamptz NOT NULL,
      PRIMARY KEY (workspace_id, id),
      FOREIGN KEY (workspace_id, id) REFERENCES connection
    );
    ${confine('connection_health', 'SELECT, INSERT, UPDATE')}
  `;
}
