import { NO_WORKSPACE } from '@remit/database';
import { appendOnly, AS_OWNER, confine, revises, signal, SqlMigration } from './sql-migration.js';

/** Levels, approvals, the exec outbox, idempotency keys and the audit trail. */
export class Pipeline1798848000003 extends SqlMigration {
  protected readonly sql = `
    CREATE TABLE tool_level (
      workspace_id uuid NOT NULL REFERENCES workspace,
      id uuid NOT NULL,
      pattern text NOT NULL,
      effect text,
      connection text,
      position integer NOT NULL,
      reach integer NOT NULL,
      level text NOT NULL CHECK (level IN ('allow', 'ask', 'deny')),
      archived boolean NOT NULL,
      version integer NOT NULL,
      PRIMARY KEY (workspace_id, id)
    );
    CREATE UNIQUE INDEX tool_level_once ON tool_level (workspace_id, pattern, effect, connection) NULLS NOT DISTINCT
      WHERE NOT archived;
    ${confine('tool_level', 'SELECT, INSERT, UPDATE')}
    ${revises('tool_level')}
    ${signal('tool_level', 'access')}

    CREATE TABLE approval (
      workspace_id uuid NOT NULL REFERENCES workspace,
      id uuid NOT NULL,
      kind text NOT NULL CHECK (kind IN ('held', 'proposal')),
      status text NOT NULL,
      person_id uuid NOT NULL REFERENCES person,
      grant_id uuid REFERENCES access_grant,
      nested boolean NOT NULL DEFAULT false,
      correlation_id uuid NOT NULL,
      tool text NOT NULL,
      calls json NOT NULL,
      concerns json NOT NULL,
      fingerprint text NOT NULL,
      diff_hash text NOT NULL,
      summary text NOT NULL,
      change_count integer NOT NULL,
      reason text,
      answerer_role text,
      answered_by uuid REFERENCES person,
      answered_at timestamptz,
      answer_reason text,
      created_at timestamptz NOT NULL DEFAULT now(),
      expires_at timestamptz NOT NULL,
      PRIMARY KEY (workspace_id, id)
    );
    CREATE INDEX approval_waiting ON approval (workspace_id, person_id, fingerprint) WHERE status = 'waiting';
    CREATE INDEX approval_by_status ON approval (workspace_id, kind, status, id);
    CREATE INDEX approval_expiring ON approval (expires_at) WHERE status = 'waiting';
    ${confine('approval', 'SELECT, INSERT, UPDATE (status, answered_by, answered_at, answer_reason)')}
    ${signal('approval', 'approval')}

    CREATE TABLE approval_change (
      workspace_id uuid NOT NULL,
      approval_id uuid NOT NULL,
      position integer NOT NULL,
      thing_id uuid NOT NULL,
      version integer NOT NULL,
      change json NOT NULL,
      PRIMARY KEY (workspace_id, approval_id, position)
    );
    CREATE INDEX approval_change_by_thing ON approval_change (thing_id) WHERE version > 1;
    ${confine('approval_change', 'SELECT, INSERT')}

    CREATE TABLE exec (
      workspace_id uuid NOT NULL REFERENCES workspace,
      id uuid NOT NULL,
      kind text NOT NULL CHECK (kind IN ('approved', 'outside', 'postponed')),
      state text NOT NULL CHECK (state IN ('queued', 'running', 'done', 'failed', 'cancelled')),
      person_id uuid NOT NULL,
      grant_id uuid,
      nested boolean NOT NULL DEFAULT false,
      correlation_id uuid NOT NULL,
      approval_id uuid,
      tool text NOT NULL,
      concerns json NOT NULL,
      payload json,
      sandboxed boolean NOT NULL DEFAULT false,
      progress real NOT NULL DEFAULT 0,
      reply json,
      refusal json,
      created_at timestamptz NOT NULL DEFAULT now(),
      ended_at timestamptz,
      PRIMARY KEY (workspace_id, id)
    );
    CREATE INDEX exec_open ON exec (created_at) WHERE ended_at IS NULL;
    CREATE INDEX exec_by_state ON exec (workspace_id, state, id) WHERE state <> 'done';
    CREATE INDEX exec_by_person ON exec (workspace_id, person_id, id);
    ${confine('exec', 'SELECT, INSERT, UPDATE')}
    ${signal('exec', 'exec')}

    CREATE TABLE idempotency_key (
      workspace_id uuid NOT NULL,
      holder_id uuid NOT NULL,
      key text NOT NULL,
      fingerprint text NOT NULL,
      concerns json NOT NULL,
      reply json NOT NULL,
      expires_at timestamptz NOT NULL,
      PRIMARY KEY (workspace_id, holder_id, key)
    );
    CREATE INDEX idempotency_key_expiring ON idempotency_key (expires_at);
    ${confine('idempotency_key', 'SELECT, INSERT, UPDATE')}

    -- A transaction's place in the trail: its id, plus an offset that resume_trail raises. The offset is in the
    -- function's text, so that it travels with a dump and costs a row no lookup.
    CREATE FUNCTION trail_place(xid8) RETURNS xid8 LANGUAGE sql STABLE AS 'SELECT $1';

    -- xact and seq order the feed: a row is handed out only once every earlier transaction has ended.
    CREATE TABLE event (
      workspace_id uuid NOT NULL,
      correlation_id uuid NOT NULL,
      at timestamptz NOT NULL DEFAULT clock_timestamp(),
      xact xid8 NOT NULL DEFAULT trail_place(pg_current_xact_id()),
      seq bigserial,
      person_id uuid,
      grant_id uuid,
      authorized text,
      tool text NOT NULL,
      tool_version integer,
      permission text,
      effect text,
      outcome text NOT NULL,
      refusal text,
      affected integer NOT NULL,
      approval_id uuid,
      app text,
      branch text,
      object text
    ) PARTITION BY RANGE (at);
    CREATE INDEX event_by_time ON event (workspace_id, at, seq);
    CREATE INDEX event_feed ON event (workspace_id, xact, seq);
    CREATE INDEX event_by_call ON event (correlation_id);
    CREATE INDEX event_by_grant ON event (grant_id, at);
    -- Without these, a search for what is rare reads the whole trail.
    CREATE INDEX event_by_person ON event (workspace_id, person_id, at);
    CREATE INDEX event_by_tool ON event (workspace_id, tool, at);
    CREATE INDEX event_by_object ON event (workspace_id, object, at) WHERE object IS NOT NULL;
    CREATE INDEX event_by_app ON event (workspace_id, app, at) WHERE app IS NOT NULL;
    CREATE INDEX event_by_refusal ON event (workspace_id, refusal, at) WHERE refusal IS NOT NULL;
    CREATE INDEX event_by_outcome ON event (workspace_id, outcome, at) WHERE outcome <> 'done';
    CREATE INDEX event_by_effect ON event (workspace_id, effect, at) WHERE effect <> 'read';
    ${confine('event', 'SELECT')}
    ${appendOnly('event')}

    -- One batch holds rows of many workspaces. This is the only way in, so nobody can choose a row's time.
    CREATE FUNCTION append_events(given json) RETURNS void LANGUAGE plpgsql ${AS_OWNER} AS $$ BEGIN
      INSERT INTO event (workspace_id, correlation_id, person_id, grant_id, authorized, tool, tool_version, permission,
                         effect, outcome, refusal, affected, approval_id, app, branch, object)
      SELECT workspace_id, correlation_id, person_id, grant_id, authorized, tool, tool_version, permission,
             effect, outcome, refusal, affected, approval_id, app, branch, object
      FROM json_populate_recordset(NULL::event, given);
    END $$;

    CREATE FUNCTION trails() RETURNS SETOF uuid LANGUAGE sql STABLE ${AS_OWNER} AS $$
      SELECT id FROM workspace UNION ALL SELECT '${NO_WORKSPACE}'
    $$;
    REVOKE EXECUTE ON FUNCTION trails FROM remit_app;

    -- Transaction ids start again lower when a dump is restored into another cluster. Places then go on from the
    -- clock's microseconds, which is also past any cursor that the old cluster gave out after the dump.
    CREATE FUNCTION resume_trail() RETURNS void LANGUAGE plpgsql ${AS_OWNER} AS $$
    DECLARE
      last bigint;
    BEGIN
      PERFORM pg_advisory_xact_lock(hashtextextended('remit trail', 0));
      SELECT max(newest.xact::text::bigint) INTO last FROM trails() w (id),
        LATERAL (SELECT xact FROM event WHERE workspace_id = w.id ORDER BY xact DESC LIMIT 1) newest;
      IF last >= trail_place(pg_snapshot_xmax(pg_current_snapshot()))::text::bigint THEN
        EXECUTE format('CREATE OR REPLACE FUNCTION trail_place(xid8) RETURNS xid8 LANGUAGE sql STABLE AS %L',
          format('SELECT ($1::text::bigint + %s)::text::xid8', greatest(last, extract(epoch FROM now()) * 1e6)::bigint));
      END IF;
    END $$;

    CREATE FUNCTION keep_house() RETURNS void LANGUAGE plpgsql ${AS_OWNER} SET TimeZone = 'UTC' AS $$
    DECLARE
      month timestamptz;
      partition text;
    BEGIN
      PERFORM pg_advisory_xact_lock(hashtextextended('remit housekeeping', 0));
      FOR ahead IN 0..2 LOOP
        month := date_trunc('month', now()) + make_interval(months => ahead);
        partition := 'event_' || to_char(month, 'YYYY_MM');
        CONTINUE WHEN to_regclass(partition) IS NOT NULL;
        -- Attaching a table, unlike creating a partition, does not block the calls that are being audited.
        EXECUTE format('CREATE TABLE %I (LIKE event)', partition);
        EXECUTE format('ALTER TABLE event ATTACH PARTITION %I FOR VALUES FROM (%L) TO (%L)',
                       partition, month, month + interval '1 month');
        EXECUTE format('CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON %I
                        EXECUTE FUNCTION refuse_change()', partition);
      END LOOP;
      DELETE FROM idempotency_key WHERE expires_at < now();
      DELETE FROM credential WHERE expires_at < now();
    END $$;

    CREATE FUNCTION open_execs() RETURNS TABLE (workspace_id uuid, id uuid) LANGUAGE sql STABLE ${AS_OWNER} AS $$
      SELECT workspace_id, id FROM exec WHERE ended_at IS NULL ORDER BY created_at LIMIT 1000
    $$;

    CREATE FUNCTION overdue_approvals() RETURNS TABLE (workspace_id uuid, id uuid) LANGUAGE sql STABLE ${AS_OWNER} AS $$
      SELECT workspace_id, id FROM approval WHERE status = 'waiting' AND expires_at <= now() LIMIT 1000
    $$;
  `;
}
