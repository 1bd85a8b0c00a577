import { Database, type SQLQueryBindings } from 'bun:sqlite';
import { readdirSync, readFileSync } from 'node:fs';
import app from '../src';

/** As much of D1 as Drizzle and most code use, on SQLite in memory. */
function d1(sqlite: Database) {
  const statement = (sql: string, values: SQLQueryBindings[] = []) => {
    const execute = () => {
      const results = sqlite.query(sql).all(...values);
      const meta = sqlite.query('SELECT changes() AS changes, last_insert_rowid() AS last_row_id').get();
      return { success: true, results, meta };
    };
    return {
      execute,
      bind: (...bound: SQLQueryBindings[]) => statement(sql, bound),
      all: async () => execute(),
      run: async () => execute(),
      raw: async () => sqlite.query(sql).values(...values),
      first: async (column?: string) => {
        const row = sqlite.query<Record<string, unknown>, SQLQueryBindings[]>(sql).get(...values);
        return column === undefined ? row : (row?.[column] ?? null);
      },
    };
  };
  return {
    prepare: statement,
    batch: async (all: { execute(): unknown }[]) => sqlite.transaction(() => all.map((one) => one.execute()))(),
  };
}

/** The app on a new, migrated database. The returned function sends it a request, with a body as JSON. */
export function client(visitor: string | null = 'member@example.com') {
  const sqlite = new Database();
  sqlite.run('PRAGMA foreign_keys = ON');
  for (const file of readdirSync('migrations').sort()) sqlite.run(readFileSync(`migrations/${file}`, 'utf8'));
  const headers = { 'Content-Type': 'application/json', ...(visitor && { 'Remit-Visitor-Email': visitor }) };
  return (method: string, path: string, body?: unknown) =>
    app.request(path, { method, headers, body: JSON.stringify(body) }, { DB: d1(sqlite) });
}
