import { MARK_DECIMALS_LEAKPROOF } from '@remit/database';
import { AS_OWNER, confine, revises, SqlMigration } from './sql-migration.js';

/** Objects, and the functions through which the application's role may shape their tables. */
export class Objects1798848000004 extends SqlMigration {
  protected readonly sql = `
    CREATE TABLE object (
      workspace_id uuid NOT NULL REFERENCES workspace,
      id uuid NOT NULL UNIQUE,
      name text NOT NULL,
      formerly json NOT NULL,
      label text,
      description text,
      dimensions json NOT NULL,
      permits json NOT NULL,
      stewards uuid,
      archived boolean NOT NULL,
      shape integer NOT NULL,
      version integer NOT NULL,
      created_at timestamptz NOT NULL DEFAULT now(),
      PRIMARY KEY (workspace_id, id)
    );
    CREATE UNIQUE INDEX object_name_once ON object (workspace_id, name) WHERE NOT archived;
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
        CREATE INDEX ON %1$s (created_at NULLS FIRST, id);
        CREATE INDEX ON %1$s (id) WHERE archived;
        ALTER TABLE %1$s ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY;
        -- The whole table is one workspace's. The subquery runs once for a statement, and the planner
        -- expects IS NOT NULL to keep every row, so its estimates stay true.
        CREATE POLICY own_workspace ON %1$s TO remit_app
          USING ((SELECT true WHERE current_workspace() = %2$L) IS NOT NULL);
        GRANT SELECT, INSERT, UPDATE ON %1$s TO remit_app;
      $ddl$, target, current_workspace());
      PERFORM open_to_owner(target);
    END $$;

    -- ICU sorts and folds case as people expect, whatever locale the database was made with.
    CREATE FUNCTION column_type(sql_type regtype) RETURNS text LANGUAGE sql STABLE
      RETURN sql_type::text || CASE WHEN sql_type = 'text'::regtype THEN ' COLLATE "und-x-icu"' ELSE '' END;

    -- Does only what is needed, so that an index which stays is not built again.
    CREATE FUNCTION alter_record_column(
      the_object uuid, dimension integer, sql_type regtype, required boolean, is_unique boolean, indexed boolean
    ) RETURNS void LANGUAGE plpgsql ${AS_OWNER} AS $$
    DECLARE
      target text := table_of(the_object);
      relation regclass := format('records.%I', target);
      col text := 'd' || dimension;
      old_type regtype := (SELECT atttypid FROM pg_attribute WHERE attrelid = relation AND attname = col);
      unique_index text := target || '_' || col || '_unique';
      plain_index text := target || '_' || col || '_index';
    BEGIN
      IF NOT is_unique THEN EXECUTE format('DROP INDEX IF EXISTS records.%I', unique_index); END IF;
      IF is_unique OR NOT indexed THEN EXECUTE format('DROP INDEX IF EXISTS records.%I', plain_index); END IF;
      IF old_type <> sql_type THEN
        EXECUTE format('ALTER TABLE %s ALTER %I TYPE %s USING (%s)::%s', relation, col, column_type(sql_type), CASE
          WHEN old_type = 'timestamptz'::regtype THEN
            format($as$regexp_replace(to_char(%I AT TIME ZONE 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS.US'), '000$', '') || 'Z'$as$, col)
          WHEN sql_type = 'bigint'::regtype THEN format('%I::text::numeric', col)
          ELSE format('%I::text', col) END, sql_type);
        EXECUTE format('ANALYZE %s (%I)', relation, col);
      END IF;
      IF required <> EXISTS (SELECT FROM pg_constraint WHERE conrelid = relation AND conname = col || '_required') THEN
        EXECUTE format(CASE WHEN required THEN 'ALTER TABLE %s ADD CONSTRAINT %I CHECK (archived OR %I IS NOT NULL)'
                       ELSE 'ALTER TABLE %s DROP CONSTRAINT %I' END, relation, col || '_required', col);
      END IF;
      IF is_unique THEN
        EXECUTE format('CREATE UNIQUE INDEX IF NOT EXISTS %I ON %s (%I NULLS FIRST) WHERE NOT archived',
                       unique_index, relation, col);
      ELSIF indexed THEN
        -- With the creator in it, a search under the commonest row rule counts its matches from the index alone.
        EXECUTE format('CREATE INDEX IF NOT EXISTS %I ON %s (%I NULLS FIRST, id) INCLUDE (created_by) WHERE NOT archived',
                       plain_index, relation, col);
      END IF;
    END $$;

    CREATE FUNCTION add_record_column(
      the_object uuid, dimension integer, sql_type regtype, required boolean, is_unique boolean, indexed boolean
    ) RETURNS void LANGUAGE plpgsql ${AS_OWNER} AS $$ BEGIN
      EXECUTE format('ALTER TABLE records.%I ADD %I %s', table_of(the_object), 'd' || dimension, column_type(sql_type));
      PERFORM alter_record_column(the_object, dimension, sql_type, required, is_unique, indexed);
    END $$;

    -- These let a write check itself, so that nothing has to wait for it before the commit.
    CREATE FUNCTION refuse_forbidden(why text) RETURNS boolean LANGUAGE plpgsql AS $$ BEGIN
      RAISE EXCEPTION USING ERRCODE = 'RM403', MESSAGE = why;
    END $$;

    CREATE FUNCTION refuse_busy() RETURNS boolean LANGUAGE plpgsql AS $$ BEGIN
      RAISE EXCEPTION USING ERRCODE = 'RM409';
    END $$;

    ${MARK_DECIMALS_LEAKPROOF}
  `;
}
