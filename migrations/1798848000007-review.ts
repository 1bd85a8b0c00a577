import { appendOnly, AS_OWNER, confine, revises, signal, SqlMigration } from './sql-migration.js';

/** Rules, proposals, stewards' digests, and the checkpoints that seal the audit trail. */
export class Review1798848000007 extends SqlMigration {
  protected readonly sql = `
    CREATE TABLE tool_rule (
      workspace_id uuid NOT NULL REFERENCES workspace,
      id uuid NOT NULL,
      tool text,
      object_id uuid,
      filter json NOT NULL,
      columns json NOT NULL,
      level text CHECK (level IN ('allow', 'ask', 'deny')),
      stewards uuid,
      archived boolean NOT NULL,
      version integer NOT NULL,
      PRIMARY KEY (workspace_id, id),
      CHECK (num_nonnulls(tool, object_id) = 1 AND num_nonnulls(level, stewards) = 1)
    );
    ${confine('tool_rule', 'SELECT, INSERT, UPDATE')}
    ${revises('tool_rule')}
    ${signal('tool_rule', 'access')}

    CREATE TABLE proposal (
      workspace_id uuid NOT NULL,
      id uuid NOT NULL,
      stewards uuid[] NOT NULL,
      awaited uuid[] NOT NULL,
      asks boolean NOT NULL,
      decisions json NOT NULL,
      apply_on_approval boolean NOT NULL,
      new_objects text[] NOT NULL,
      replaces uuid,
      results json,
      applied_by_call uuid,
      PRIMARY KEY (workspace_id, id),
      FOREIGN KEY (workspace_id, id) REFERENCES approval
    );
    CREATE INDEX proposal_replacing ON proposal (replaces) WHERE replaces IS NOT NULL;
    ${confine('proposal', 'SELECT, INSERT, UPDATE (awaited, decisions, results, applied_by_call)')}
    ${signal('proposal', 'approval', 'UPDATE')}

    CREATE TABLE digest (
      workspace_id uuid NOT NULL REFERENCES workspace,
      person_id uuid NOT NULL REFERENCES person,
      sent_at timestamptz NOT NULL,
      PRIMARY KEY (workspace_id, person_id)
    );
    ${confine('digest', 'SELECT, INSERT, UPDATE')}

    CREATE FUNCTION workspaces_with_proposals() RETURNS SETOF uuid LANGUAGE sql STABLE ${AS_OWNER} AS $$
      SELECT DISTINCT workspace_id FROM approval WHERE status = 'waiting' AND kind = 'proposal'
    $$;

    -- A trail is known by its workspace's id, and that of the rows that concern none by the nil id.
    -- A checkpoint seals its rows up to (xact, seq).
    CREATE TABLE checkpoint (
      trail uuid NOT NULL,
      number integer NOT NULL,
      xact xid8 NOT NULL,
      seq bigint NOT NULL,
      earliest timestamptz NOT NULL,
      latest timestamptz NOT NULL,
      line text NOT NULL,
      PRIMARY KEY (trail, number)
    );
    ${confine('checkpoint', 'SELECT, INSERT', 'trail')}
    ${appendOnly('checkpoint')}

    CREATE FUNCTION unsealed_trails() RETURNS SETOF uuid LANGUAGE sql STABLE ${AS_OWNER} AS $$
      SELECT w.id FROM trails() w (id)
      LEFT JOIN LATERAL (SELECT xact, seq FROM checkpoint WHERE trail = w.id ORDER BY number DESC LIMIT 1) c ON true
      CROSS JOIN LATERAL (
        SELECT FROM event e
        WHERE e.workspace_id = w.id AND (e.xact, e.seq) > (coalesce(c.xact, '0'), coalesce(c.seq, 0))
        ORDER BY e.xact, e.seq LIMIT 1) unsealed
    $$;
  `;
}
