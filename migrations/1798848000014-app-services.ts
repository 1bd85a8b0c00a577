import { AS_OWNER, confine, SqlMigration } from './sql-migration.js';

/** Apps' settings, schedules and webhooks, and the directory. */
export class AppServices1798848000014 extends SqlMigration {
  protected readonly sql = `
    -- A plain setting has a value. A secret one has a row in secret, and a header or a parameter to travel in.
    CREATE TABLE app_setting (
      workspace_id uuid NOT NULL,
      id uuid NOT NULL,
      app_id uuid NOT NULL,
      name text NOT NULL,
      value text,
      header text,
      parameter text,
      archived boolean NOT NULL,
      version integer NOT NULL,
      PRIMARY KEY (workspace_id, id),
      FOREIGN KEY (workspace_id, app_id) REFERENCES app
    );
    CREATE UNIQUE INDEX app_setting_once ON app_setting (workspace_id, app_id, name) WHERE NOT archived;
    ${confine('app_setting', 'SELECT, INSERT, UPDATE')}

    -- An app's own signing key derives from the id of its latest row here, or from the app's if it has none.
    CREATE TABLE app_key (
      workspace_id uuid NOT NULL,
      id uuid NOT NULL,
      app_id uuid NOT NULL,
      number integer NOT NULL,
      version integer NOT NULL,
      PRIMARY KEY (workspace_id, id),
      UNIQUE (workspace_id, app_id, number),
      FOREIGN KEY (workspace_id, app_id) REFERENCES app
    );
    ${confine('app_key', 'SELECT, INSERT')}

    -- One that production no longer declares has no next time. Its version counts pauses and resumptions.
    CREATE TABLE app_schedule (
      workspace_id uuid NOT NULL,
      id uuid NOT NULL,
      app_id uuid NOT NULL,
      name text NOT NULL,
      cron text NOT NULL,
      time_zone text NOT NULL,
      next_at timestamptz,
      paused boolean NOT NULL DEFAULT false,
      version integer NOT NULL DEFAULT 0,
      PRIMARY KEY (workspace_id, id),
      UNIQUE (workspace_id, app_id, name),
      FOREIGN KEY (workspace_id, app_id) REFERENCES app
    );
    CREATE INDEX app_schedule_due ON app_schedule (next_at) WHERE NOT paused;
    ${confine('app_schedule', 'SELECT, INSERT, UPDATE')}

    CREATE FUNCTION due_schedules(until timestamptz) RETURNS TABLE ("workspaceId" uuid, id uuid, "dueMs" float8)
      LANGUAGE sql STABLE ${AS_OWNER} AS $$
        SELECT workspace_id, id, extract(epoch FROM next_at)::float8 * 1000 FROM app_schedule
        WHERE next_at <= until AND NOT paused
      $$;

    CREATE TABLE app_schedule_run (
      workspace_id uuid NOT NULL,
      id uuid NOT NULL,
      app_id uuid NOT NULL,
      name text NOT NULL,
      branch text,
      commit text NOT NULL,
      due_at timestamptz,
      started_at timestamptz NOT NULL,
      ended_at timestamptz,
      outcome text NOT NULL,
      error text,
      log text[] NOT NULL DEFAULT '{}',
      PRIMARY KEY (workspace_id, id),
      FOREIGN KEY (workspace_id, app_id) REFERENCES app
    );
    CREATE INDEX app_schedule_run_by_app ON app_schedule_run (workspace_id, app_id, started_at);
    CREATE INDEX app_schedule_run_open ON app_schedule_run (started_at) WHERE outcome = 'running';
    ${confine('app_schedule_run', 'SELECT, INSERT, UPDATE, DELETE')}

    CREATE FUNCTION interrupt_schedule_runs(started_before timestamptz) RETURNS void LANGUAGE sql ${AS_OWNER} AS $$
      UPDATE app_schedule_run SET outcome = 'failed', error = 'The server stopped during the run.'
      WHERE outcome = 'running' AND started_at < started_before
    $$;

    -- The deliveries that an app has handled, so that a repeat is dropped. The app keeps the deliveries themselves.
    CREATE TABLE app_webhook_receipt (
      workspace_id uuid NOT NULL,
      app_id uuid NOT NULL,
      service text NOT NULL,
      delivery text NOT NULL,
      at timestamptz NOT NULL DEFAULT now(),
      PRIMARY KEY (workspace_id, app_id, service, delivery),
      FOREIGN KEY (workspace_id, app_id) REFERENCES app
    );
    CREATE INDEX app_webhook_receipt_by_age ON app_webhook_receipt (workspace_id, app_id, at);
    ${confine('app_webhook_receipt', 'SELECT, INSERT, DELETE')}

    -- "submitted" awaits an operator, and "passed" is what the directory offers. Each is a deployment and its description.
    CREATE TABLE app_listing (
      workspace_id uuid NOT NULL,
      id uuid NOT NULL UNIQUE,
      app_id uuid NOT NULL,
      submitted json,
      passed json,
      note text,
      version integer NOT NULL,
      PRIMARY KEY (workspace_id, id),
      UNIQUE (workspace_id, app_id),
      FOREIGN KEY (workspace_id, app_id) REFERENCES app
    );
    ${confine('app_listing', 'SELECT, INSERT, UPDATE')}

    CREATE FUNCTION app_listings()
      RETURNS TABLE (id uuid, "workspaceId" uuid, "appId" uuid, name text, slug text, publisher text,
                     submitted json, passed json)
      LANGUAGE sql STABLE ${AS_OWNER} AS $$
        SELECT l.id, w.id, a.id, a.name, w.slug, w.name, l.submitted, l.passed
        FROM app_listing l JOIN app a ON (a.workspace_id, a.id) = (l.workspace_id, l.app_id)
        JOIN workspace w ON w.id = l.workspace_id
        WHERE NOT a.archived AND a.taken_down IS NULL
      $$;

    CREATE TABLE app_installation (
      workspace_id uuid NOT NULL,
      app_id uuid NOT NULL,
      listing_id uuid NOT NULL,
      PRIMARY KEY (workspace_id, app_id),
      FOREIGN KEY (workspace_id, app_id) REFERENCES app
    );
    ${confine('app_installation', 'SELECT, INSERT')}

    CREATE FUNCTION is_unlisted(the_workspace uuid, the_app uuid) RETURNS boolean LANGUAGE sql STABLE ${AS_OWNER} AS $$
      SELECT EXISTS (
        SELECT FROM app_installation i WHERE i.workspace_id = the_workspace AND i.app_id = the_app
          AND NOT EXISTS (SELECT FROM app_listings() l WHERE l.id = i.listing_id AND l.passed IS NOT NULL))
    $$;
  `;
}
