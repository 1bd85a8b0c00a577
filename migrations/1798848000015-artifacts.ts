import { SqlMigration } from './sql-migration.js';

export class Artifacts1798848000015 extends SqlMigration {
  protected readonly sql = `SELECT`;
}
