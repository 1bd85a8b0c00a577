import { AS_OWNER, SqlMigration } from './sql-migration.js';

/** The copy of the runner's disk in S3-compatible storage. */
export class Storage1798848000030 extends SqlMigration {
  protected readonly sql = `
    -- One row: the name of the copy, and the disk that it follows. A backup leaves it out, so a restored instance
    -- starts a copy of its own.
    CREATE TABLE app_storage (
      single boolean PRIMARY KEY DEFAULT true CHECK (single),
      id uuid NOT NULL,
      disk uuid NOT NULL,
      beat bigint NOT NULL DEFAULT 0,
      seen_at timestamptz NOT NULL DEFAULT now()
    );
    GRANT SELECT, INSERT, UPDATE ON app_storage TO remit_app;

    -- Previews are not in the copy, so their branches have none afterwards.
    CREATE FUNCTION take_apps_over(from_disk uuid, to_disk uuid) RETURNS void LANGUAGE plpgsql ${AS_OWNER} AS $$ BEGIN
      UPDATE app_storage SET disk = to_disk, seen_at = now() WHERE disk = from_disk;
      IF FOUND THEN
        DELETE FROM app_release r USING app_branch b WHERE (r.workspace_id, r.id) = (b.workspace_id, b.id);
      END IF;
    END $$;

    CREATE FUNCTION live_databases() RETURNS TABLE (id uuid, data uuid) LANGUAGE sql STABLE ${AS_OWNER} AS $$
      SELECT r.id, r.data FROM app_release r JOIN app a USING (workspace_id, id)
    $$;
  `;
}
