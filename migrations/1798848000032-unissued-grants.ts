import { SqlMigration } from './sql-migration.js';

/** Which grants people took for themselves, by their role or the workspace's policy. */
export class UnissuedGrants1798848000032 extends SqlMigration {
  protected readonly sql = 'ALTER TABLE grant_seat ADD unissued boolean NOT NULL DEFAULT false';
}
