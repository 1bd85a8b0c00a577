import { declared } from './sample.js';

/** A workspace's rows in every table that has any, as the database's superuser sees them. */
export async function rowsOf(server, { slug }) {
  const [{ id }] = await server.sql('SELECT id FROM workspace WHERE slug = $1', [slug]);
  const tables = await server.sql(
    `SELECT c.relname AS name, format('SELECT * FROM %I WHERE workspace_id = %L', c.relname, $1::uuid) AS query
     FROM pg_class c JOIN pg_attribute a ON a.attrelid = c.oid AND a.attname = 'workspace_id'
     WHERE c.relkind IN ('r', 'p') AND NOT c.relispartition AND c.relnamespace = 'public'::regnamespace
     UNION ALL SELECT 'workspace', format('SELECT id, slug, name, version FROM workspace WHERE id = %L', $1::uuid)
     UNION ALL SELECT 'records of ' || name, 'SELECT * FROM records.o_' || replace(id::text, '-', '')
     FROM object WHERE workspace_id = $1`,
    [id],
  );
  const selects = tables.map(({ name, query }) => `SELECT '${name}' AS table, to_jsonb(t) AS row FROM (${query}) t`);
  return server.sql(`${selects.join(' UNION ALL ')} ORDER BY 1, 2`);
}

export const without = (rows, tables) => rows.filter(({ table }) => !tables.includes(table));

export const governed = (rows) => without(rows, declared('bookkeeping'));
