// Copies a SQLite database that may be in use.
import { Database } from 'bun:sqlite';

const [from, to = ''] = process.argv.slice(2);
const database = new Database(from, { readonly: true });
database.run('PRAGMA busy_timeout = 10000');
database.run('VACUUM INTO ?', [to]);
