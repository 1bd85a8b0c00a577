import { AS_OWNER, confine, signal, SqlMigration } from './sql-migration.js';

/** Solutions, their open edits, and the runs of their actions. A solution's parts are in its versions. */
export class Solutions1798848000016 extends SqlMigration {
  protected readonly sql = `
    CREATE TABLE solution (
      workspace_id uuid NOT NULL REFERENCES workspace,
      id uuid NOT NULL,
      name text NOT NULL,
      settings json NOT NULL,
      digest text NOT NULL,
      archived boolean NOT NULL,
      version integer NOT NULL,
      PRIMARY KEY (workspace_id, id)
    );
    CREATE UNIQUE INDEX solution_once ON solution (workspace_id, lower(name)) WHERE NOT archived;
    ${confine('solution', 'SELECT, INSERT, UPDATE')}
    ${signal('solution', 'solution')}

    -- What changes without a new version of the solution. Each has versions of its own.
    CREATE TABLE solution_aspect (
      workspace_id uuid NOT NULL,
      id uuid NOT NULL,
      solution_id uuid NOT NULL,
      name text NOT NULL CHECK (name IN ('freeze', 'variables', 'testing', 'production')),
      value json,
      version integer NOT NULL,
      PRIMARY KEY (workspace_id, solution_id, name),
      FOREIGN KEY (workspace_id, solution_id) REFERENCES solution
    );
    ${confine('solution_aspect', 'SELECT, INSERT, UPDATE')}
    ${signal('solution_aspect', 'solution')}

    CREATE TABLE solution_edit (
      workspace_id uuid NOT NULL,
      id uuid NOT NULL,
      solution_id uuid NOT NULL,
      status text NOT NULL CHECK (status IN ('open', 'committed', 'rolled_back', 'closed', 'expired')),
      person_id uuid NOT NULL REFERENCES person,
      grant_id uuid REFERENCES access_grant,
      by_agent boolean NOT NULL,
      version integer NOT NULL,
      digest text NOT NULL,
      stamp uuid NOT NULL,
      tools text[] NOT NULL DEFAULT '{}',
      asks boolean NOT NULL DEFAULT false,
      began_at timestamptz NOT NULL DEFAULT now(),
      PRIMARY KEY (workspace_id, id),
      FOREIGN KEY (workspace_id, solution_id) REFERENCES solution
    );
    CREATE UNIQUE INDEX solution_edit_once ON solution_edit (workspace_id, solution_id) WHERE status = 'open';
    ${confine('solution_edit', 'SELECT, INSERT, UPDATE')}
    ${signal('solution_edit', 'solution')}

    -- A working copy is its edit's version of the solution, with these parts in place. Null stands for a removal.
    CREATE TABLE solution_edit_part (
      workspace_id uuid NOT NULL,
      edit_id uuid NOT NULL,
      key text NOT NULL,
      part json,
      PRIMARY KEY (workspace_id, edit_id, key)
    );
    ${confine('solution_edit_part', 'SELECT, INSERT, UPDATE, DELETE')}

    -- When an edit's owner last called. It is written beside the call, since reads and refused calls count too.
    CREATE TABLE solution_edit_clock (
      workspace uuid NOT NULL,
      edit_id uuid NOT NULL,
      called_at timestamptz NOT NULL,
      PRIMARY KEY (workspace, edit_id)
    );
    ${confine('solution_edit_clock', 'SELECT, INSERT, UPDATE, DELETE', 'workspace')}

    CREATE TABLE workflow_run (
      workspace_id uuid NOT NULL,
      id uuid NOT NULL,
      solution_id uuid NOT NULL,
      environment text NOT NULL,
      release json NOT NULL,
      action text NOT NULL,
      label text NOT NULL,
      workflows text[] NOT NULL,
      object_id uuid,
      record_id uuid,
      person_id uuid NOT NULL REFERENCES person,
      grant_id uuid REFERENCES access_grant,
      nested boolean NOT NULL,
      correlation_id uuid NOT NULL,
      status text NOT NULL CHECK (status IN ('running', 'waiting', 'done', 'rejected', 'failed', 'cancelled')),
      progress json NOT NULL,
      steps json NOT NULL,
      -- While it waits: the held call, proposal or exec, or else the group whose answer it needs.
      awaits uuid,
      approvers uuid,
      audience uuid[] NOT NULL,
      turn integer NOT NULL,
      started_at timestamptz NOT NULL DEFAULT now(),
      PRIMARY KEY (workspace_id, id),
      FOREIGN KEY (workspace_id, solution_id) REFERENCES solution
    );
    CREATE INDEX workflow_run_by_solution ON workflow_run (solution_id, id);
    CREATE INDEX workflow_run_open ON workflow_run (solution_id, record_id) WHERE status IN ('running', 'waiting');
    ${confine('workflow_run', 'SELECT, INSERT, UPDATE')}

    -- The runs whose wait is over, and those that have lost their exec.
    CREATE FUNCTION due_runs() RETURNS TABLE (workspace_id uuid, id uuid, turn integer) LANGUAGE sql STABLE ${AS_OWNER} AS $$
      SELECT r.workspace_id, r.id, r.turn FROM workflow_run r
      WHERE r.status IN ('running', 'waiting') AND r.approvers IS NULL AND CASE r.status
        WHEN 'running' THEN NOT EXISTS (
          SELECT FROM exec x WHERE x.ended_at IS NULL AND x.tool = 'action_dispatch' AND x.payload->>'run' = r.id::text)
        ELSE EXISTS (SELECT FROM exec x WHERE (x.workspace_id, x.id) = (r.workspace_id, r.awaits) AND x.ended_at IS NOT NULL)
          OR EXISTS (SELECT FROM approval a LEFT JOIN proposal p USING (workspace_id, id)
                     WHERE (a.workspace_id, a.id) = (r.workspace_id, r.awaits)
                       AND (a.status NOT IN ('waiting', 'allowed') OR p.results IS NOT NULL)) END
      LIMIT 1000
    $$;
  `;
}
