import { SqlMigration } from './sql-migration.js';

export class OAuth1798848000006 extends SqlMigration {
  protected readonly sql = '';
}
