import { SqlMigration } from './sql-migration.js';

export class Billing1798848000017 extends SqlMigration {
  protected readonly sql = `SELECT`;
}
