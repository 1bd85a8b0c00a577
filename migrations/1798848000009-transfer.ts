import { AS_OWNER, confine, SqlMigration } from './sql-migration.js';

/** Files that wait to be imported. They are in the database so that any replica, or a later approval, finds them. */
export class Transfer1798848000009 extends SqlMigration {
  protected readonly sql = `
    CREATE TABLE upload (
      workspace_id uuid NOT NULL REFERENCES workspace,
      id uuid NOT NULL,
      person_id uuid NOT NULL,
      bytes bigint NOT NULL,
      whole boolean NOT NULL,
      expires_at timestamptz NOT NULL,
      PRIMARY KEY (workspace_id, id)
    );
    ${confine('upload', 'SELECT, INSERT, UPDATE, DELETE')}

    CREATE TABLE upload_part (
      workspace_id uuid NOT NULL,
      upload_id uuid NOT NULL,
      position integer NOT NULL,
      content bytea NOT NULL,
      PRIMARY KEY (workspace_id, upload_id, position),
      FOREIGN KEY (workspace_id, upload_id) REFERENCES upload ON DELETE CASCADE
    );
    ALTER TABLE upload_part ALTER content SET STORAGE EXTERNAL;
    ${confine('upload_part', 'SELECT, INSERT')}

    CREATE FUNCTION drop_expired_uploads() RETURNS void LANGUAGE sql ${AS_OWNER} AS $$
      DELETE FROM upload WHERE expires_at < now()
    $$;
  `;
}
