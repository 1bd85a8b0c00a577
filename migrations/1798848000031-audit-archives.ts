import { appendOnly, confine, SqlMigration } from './sql-migration.js';

/** Old months of the audit trail, moved into files. */
export class AuditArchives1798848000031 extends SqlMigration {
  protected readonly sql = `
    -- A trail's checkpoints up to the last are in files, and with them all its rows before a time.
    CREATE TABLE trail_archive (
      trail uuid NOT NULL,
      first integer NOT NULL,
      last integer NOT NULL,
      before timestamptz NOT NULL,
      PRIMARY KEY (trail, first),
      FOREIGN KEY (trail, last) REFERENCES checkpoint
    );
    ${confine('trail_archive', 'SELECT', 'trail')}
    ${appendOnly('trail_archive')}

    -- Records the archives and drops the months that they cover, or says why not. Only the owner may call it.
    CREATE FUNCTION drop_archived_months(cutoff timestamptz, archives json) RETURNS void
      LANGUAGE plpgsql SET TimeZone = 'UTC' SET lock_timeout = '2s' AS $$
    DECLARE
      month regclass;
      months regclass[] := ARRAY(
        SELECT inhrelid FROM pg_inherits WHERE inhparent = 'event'::regclass
          AND to_timestamp(right(inhrelid::regclass::text, 7), 'YYYY_MM') < cutoff);
      missed record;
    BEGIN
      FOREACH month IN ARRAY months LOOP EXECUTE format('LOCK TABLE %s IN SHARE MODE', month); END LOOP;
      INSERT INTO trail_archive SELECT trail, first, last, cutoff FROM json_populate_recordset(NULL::trail_archive, archives);
      SELECT bool_or((e.xact, e.seq) > (coalesce(c.xact, '0'), coalesce(c.seq, 0))) AS unarchived,
        bool_or(w.id IS NOT NULL AND (e.xact, e.seq) > (coalesce(b.xact, '0'), coalesce(b.seq, 0))) AS unbilled INTO missed
      FROM event e
      LEFT JOIN (SELECT DISTINCT ON (trail) trail, xact, seq FROM trail_archive a JOIN checkpoint USING (trail)
                 WHERE number = a.last ORDER BY trail, number DESC) c ON c.trail = e.workspace_id
      LEFT JOIN workspace w ON w.id = e.workspace_id
      LEFT JOIN billing_account b ON b.workspace_id = e.workspace_id
      WHERE e.at < cutoff;
      IF missed.unarchived THEN RAISE 'Some of those rows are not sealed yet, since a transaction is still open'; END IF;
      IF missed.unbilled THEN RAISE 'Some of those calls are not in the ledger yet, which takes a running worker'; END IF;
      FOREACH month IN ARRAY months LOOP EXECUTE format('DROP TABLE %s', month); END LOOP;
    END $$;
    REVOKE EXECUTE ON FUNCTION drop_archived_months FROM remit_app;
  `;
}
