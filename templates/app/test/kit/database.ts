import { Database, type SQLQueryBindings } from 'bun:sqlite';
import { readdirSync, readFileSync } from 'node:fs';

/** SQLite in memory, with every migration applied. */
export function migrated(): Database {
  const sqlite = new Database();
  sqlite.run('PRAGMA foreign_keys = ON');
  const files = readdirSync('migrations').filter((file) => file.endsWith('.sql'));
  for (const file of files.sort((a, b) => parseInt(a, 10) - parseInt(b, 10))) {
    sqlite.run(readFileSync(`migrations/${file}`, 'utf8'));
  }
  return sqlite;
}

/** As much of D1 as Drizzle and most code use, on SQLite in memory. */
export function d1(sqlite: Database) {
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
