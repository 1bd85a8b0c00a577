import { TestWorkspace } from '@remit/testing';
import { tableOf } from './fill.js';

/** What has happened stays. All else is put back. */
const HISTORY = [
  ...['event', 'version', 'approval', 'approval_change', 'proposal', 'exec', 'idempotency_key'],
  ...['ledger_entry', 'usage_day', 'billing_account', 'connection_import'],
];

/** Copies the workspace's rows into a schema of their own. */
export const keepBaseline = (server, id) =>
  server.sql(`
    CREATE SCHEMA baseline;
    CREATE TABLE baseline.workspace AS SELECT * FROM workspace WHERE id = '${id}';
    DO $$ DECLARE name text; BEGIN
      FOR name IN SELECT relname FROM pg_class c JOIN pg_attribute ON attrelid = c.oid AND attname = 'workspace_id'
        WHERE relnamespace = 'public'::regnamespace AND relkind = 'r' AND NOT relispartition AND relname <> ALL ('{${HISTORY}}')
      LOOP EXECUTE format('CREATE TABLE baseline.%I AS SELECT * FROM %1$I WHERE workspace_id = %L', name, '${id}'); END LOOP;
    END $$`);

export const hasBaseline = async (server) =>
  (await server.sql(`SELECT FROM pg_namespace WHERE nspname = 'baseline'`)).length > 0;

function putBack(id, { name, columns }) {
  const own = `${name === 'workspace' ? 'id' : 'workspace_id'} = '${id}'`;
  const laterVersions = `DELETE FROM version v USING ${name} t LEFT JOIN baseline.${name} b USING (id)
    WHERE t.${own} AND t.version > coalesce(b.version, 0) AND v.id = t.id AND v.version > coalesce(b.version, 0);`;
  return `${columns.includes('id') && columns.includes('version') ? laterVersions : ''}
    DELETE FROM ${name} WHERE ${own}; INSERT INTO ${name} SELECT * FROM baseline.${name};`;
}

/**
 * Examples expect a workspace to themselves, and a large one takes minutes to fill. So this returns a function that
 * puts the one workspace back as it was filled, and gives it a new owner.
 */
export async function renewing(server) {
  const [{ id, slug, object }] = await server.sql(
    'SELECT w.id, slug, o.id AS object FROM baseline.workspace w, baseline.object o',
  );
  const tables = await server.sql(`
    SELECT table_name AS name, array_agg(column_name::text) AS columns FROM information_schema.columns
    WHERE table_schema = 'baseline' GROUP BY 1`);
  const reset = `
    SET LOCAL session_replication_role = replica;
    UPDATE baseline.workspace SET revision = (SELECT revision + 1 FROM workspace WHERE id = '${id}');
    ${tables.map((table) => putBack(id, table)).join('\n')}
    DELETE FROM ${tableOf(object)} WHERE NOT archived AND d1 >= 'C';
    ALTER TABLE ${tableOf(object)} DROP IF EXISTS d5, DROP IF EXISTS d6;
    SELECT pg_notify('remit', json_build_object('topic', 'access', 'workspace', '${id}')::text)`;

  return async () => {
    await server.sql(reset);
    const workspace = new TestWorkspace(server, slug);
    workspace.owner = await workspace.add('owner');
    workspace.invoices = async (count) => {
      const rows = Array.from({ length: count }, (_, n) => ({
        ...{ number: `INV-${n + 1}`, amount: `${(n + 1) * 10}.50` },
        status: n % 2 === 0 ? 'open' : 'paid',
      }));
      const { outcomes } = await workspace.owner.agent.ok('record_bulk_insert', { object: 'invoice', rows });
      return outcomes.map((outcome) => outcome.id);
    };
    return workspace;
  };
}
