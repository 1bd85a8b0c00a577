import { SqlMigration } from './sql-migration.js';

export class Data1798848000008 extends SqlMigration {
  protected readonly sql = '';
}
