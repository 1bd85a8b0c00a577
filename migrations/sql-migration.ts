import type { MigrationInterface, QueryRunner } from 'typeorm';

/** A migration written in SQL. Migrations only go forward; the way back is a backup. */
export abstract class SqlMigration implements MigrationInterface {
  protected abstract readonly sql: string;

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(this.sql);
  }

  down(): Promise<void> {
    return Promise.reject(new Error('Migrations only go forward. Restore a backup instead.'));
  }
}

/** The header of a function that acts with the owner's rights, and so may see every workspace. */
export const AS_OWNER = 'SECURITY DEFINER SET search_path = public, pg_temp';

/** Confines the application's role to the current workspace's rows of a table, with the given privileges. */
export const confine = (table: string, privileges: string, column = 'workspace_id'): string => `
  ALTER TABLE ${table} ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY;
  CREATE POLICY own_workspace ON ${table} TO remit_app USING (${column} = current_workspace());
  SELECT open_to_owner('${table}');
  GRANT ${privileges} ON ${table} TO remit_app;`;

/** Makes a table refuse every change to its rows, also from the owner. */
export const appendOnly = (table: string): string => `
  CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON ${table} EXECUTE FUNCTION refuse_change();`;

/** Announces a table's changes to every replica once they commit. */
export const signal = (table: string, topic: string, events = 'INSERT OR UPDATE'): string => `
  CREATE TRIGGER signal_${topic} AFTER ${events} ON ${table} FOR EACH ROW EXECUTE FUNCTION send_signal('${topic}');`;

/** Raises the workspace's revision with each change, as the very last step, so that its row is locked only briefly. */
export const revises = (table: string): string => `
  CREATE CONSTRAINT TRIGGER revise AFTER INSERT OR UPDATE ON ${table} DEFERRABLE INITIALLY DEFERRED
    FOR EACH ROW EXECUTE FUNCTION raise_revision();`;
