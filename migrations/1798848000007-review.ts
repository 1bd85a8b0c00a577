import { SqlMigration } from './sql-migration.js';

export class Review1798848000007 extends SqlMigration {
  protected readonly sql = '';
}
