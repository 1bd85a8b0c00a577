import { SqlMigration } from './sql-migration.js';

export class Transfer1798848000009 extends SqlMigration {
  protected readonly sql = '';
}
