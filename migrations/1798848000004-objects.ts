import { AS_OWNER, confine, revises, SqlMigration } from './sql-migration.js';

/** Objects, and the two functions through which the application's role may shape their tables. */
export class Objects1798848000004 extends SqlMigration {
  protected readonly sql = `
    CREATE TABLE object (
      workspace_id uuid NOT NULL REFERENCES workspace,
      id uuid NOT NULL UNIQUE,
      name text NOT NULL,
      description text,
      dimensions json NOT NULL,
      version integer NOT NULL,
      created_at timestamptz NOT NULL DEFAULT now(),
      PRIMARY KEY (workspace_id, id)
    );
    CREATE UNIQUE INDEX object_name_once ON object (workspace_id, name);
    ${confine('object', 'SELECT, INSERT, UPDATE')}
    ${revises('object')}

    CREATE SCHEMA records;
    GRANT USAGE ON SCHEMA records TO remit_app;

    -- The name of an object's table, for the current workspace's objects only.
    CREATE FUNCTION table_of(the_object uuid) RETURNS text LANGUAGE plpgsql STABLE AS $$ BEGIN
      PERFORM FROM object WHERE id = the_object AND workspace_id = current_workspace();
      IF NOT FOUND THEN RAISE EXCEPTION 'No object % in this workspace', the_object; END IF;
      RETURN 'o_' || replace(the_object::text, '-', '');
    END $$;

    CREATE FUNCTION create_record_table(the_object uuid) RETURNS void LANGUAGE plpgsql ${AS_OWNER} AS $$
    DECLARE target text := 'records.' || table_of(the_object);
    BEGIN
      EXECUTE format($ddl$
        CREATE TABLE %1$s (
          id uuid PRIMARY KEY,
          created_at timestamptz NOT NULL DEFAULT now(),
          updated_at timestamptz NOT NULL DEFAULT now(),
          created_by uuid,
          version integer NOT NULL DEFAULT 1,
          archived boolean NOT NULL DEFAULT false
        );
        ALTER TABLE %1$s ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY;
        -- The whole table is one workspace's. The subquery runs once for a statement, and the planner
        -- expects IS NOT NULL to keep every row, so its estimates stay true.
        CREATE POLICY own_workspace ON %1$s TO remit_app
          USING ((SELECT true WHERE current_workspace() = %2$L) IS NOT NULL);
        GRANT SELECT, INSERT, UPDATE ON %1$s TO remit_app;
      $ddl$, target, current_workspace());
      PERFORM open_to_owner(target);
    END $$;

    CREATE FUNCTION add_record_column(
      the_object uuid, dimension integer, sql_type regtype, required boolean, is_unique boolean, indexed boolean
    ) RETURNS void LANGUAGE plpgsql ${AS_OWNER} AS $$
    DECLARE
      target text := table_of(the_object);
      col text := 'd' || dimension;
    BEGIN
      -- ICU sorts and folds case as people expect, whatever locale the database was made with.
      EXECUTE format('ALTER TABLE records.%I ADD %I %s %s', target, col, sql_type,
                     CASE WHEN sql_type = 'text'::regtype THEN 'COLLATE "und-x-icu"' END);
      IF required THEN
        EXECUTE format('ALTER TABLE records.%I ADD CONSTRAINT %I CHECK (archived OR %I IS NOT NULL)',
                       target, col || '_required', col);
      END IF;
      IF is_unique THEN
        EXECUTE format('CREATE UNIQUE INDEX %I ON records.%I (%I NULLS FIRST) WHERE NOT archived',
                       target || '_' || col || '_unique', target, col);
      ELSIF indexed THEN
        EXECUTE format('CREATE INDEX %I ON records.%I (%I NULLS FIRST, id) WHERE NOT archived',
                       target || '_' || col || '_index', target, col);
      END IF;
    END $$;

    -- Under row-level security only leakproof comparisons may use an index. Those of numeric raise no error that
    -- could reveal a value, but PostgreSQL does not mark them, and only a superuser can.
    DO $$
    DECLARE comparison text;
    BEGIN
      IF current_setting('is_superuser') = 'on' THEN
        FOREACH comparison IN ARRAY ARRAY['eq', 'lt', 'le', 'gt', 'ge'] LOOP
          EXECUTE format('ALTER FUNCTION numeric_%s(numeric, numeric) LEAKPROOF', comparison);
        END LOOP;
      END IF;
    END $$;
  `;
}
