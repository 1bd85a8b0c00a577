import { declared } from './sample.js';

/** A function keeps the plan of this query, which takes longer to make than to run. */
async function defineRows(server) {
  const tables = await server.sql(
    `SELECT c.relname AS name, format('SELECT * FROM %I WHERE workspace_id = $1', c.relname) AS query
     FROM pg_class c JOIN pg_attribute a ON a.attrelid = c.oid AND a.attname = 'workspace_id'
     WHERE c.relkind IN ('r', 'p') AND NOT c.relispartition AND c.relnamespace = 'public'::regnamespace
     UNION ALL SELECT 'workspace', 'SELECT id, slug, name, version FROM workspace WHERE id = $1'`,
  );
  const selects = tables.map(({ name, query }) => `SELECT '${name}', to_jsonb(t) FROM (${query}) t`);
  await server.sql(`
    CREATE SCHEMA sweeps;
    CREATE FUNCTION sweeps.rows_of(uuid) RETURNS TABLE ("table" text, "row" jsonb)
    LANGUAGE plpgsql STABLE SET plan_cache_mode = force_generic_plan AS $$
    DECLARE own record;
    BEGIN
      RETURN QUERY ${selects.join(' UNION ALL ')};
      FOR own IN SELECT name, replace(id::text, '-', '') AS id FROM object WHERE workspace_id = $1 LOOP
        RETURN QUERY EXECUTE format('SELECT %L::text, to_jsonb(t) FROM records.o_%s t', 'records of ' || own.name, own.id);
      END LOOP;
    END $$`);
}

const defined = new WeakMap();

/** A workspace's rows in every table that has any, as the database's superuser sees them. */
export async function rowsOf(server, { slug }) {
  await defined.getOrInsertComputed(server, defineRows);
  return server.sql('SELECT r.* FROM workspace w, sweeps.rows_of(w.id) r WHERE slug = $1 ORDER BY 1, 2', [slug]);
}

export const without = (rows, tables) => rows.filter(({ table }) => !tables.includes(table));

export const governed = (rows) => without(rows, declared('bookkeeping'));
