import { SqlMigration } from './sql-migration.js';

export class SignIn1798848000005 extends SqlMigration {
  protected readonly sql = '';
}
