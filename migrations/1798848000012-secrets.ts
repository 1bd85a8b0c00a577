import { confine, SqlMigration } from './sql-migration.js';

/** The instance's key, and the secrets of connections and apps. */
export class Secrets1798848000012 extends SqlMigration {
  protected readonly sql = `
    -- A row for each master key that has been used. One that was rotated out wraps nothing.
    CREATE TABLE instance_key (master text PRIMARY KEY, wrapped bytea);
    GRANT SELECT, INSERT, UPDATE ON instance_key TO remit_app;

    -- A secret that has gone out of use keeps its row, and loses its value.
    CREATE TABLE secret (
      workspace_id uuid NOT NULL REFERENCES workspace,
      id uuid NOT NULL,
      owner text NOT NULL,
      name text NOT NULL,
      hosts text[] NOT NULL,
      sealed text,
      expires_at timestamptz,
      version integer NOT NULL,
      PRIMARY KEY (workspace_id, id)
    );
    CREATE UNIQUE INDEX secret_once ON secret (workspace_id, owner, name) WHERE sealed IS NOT NULL;
    ${confine('secret', 'SELECT, INSERT, UPDATE')}
  `;
}
