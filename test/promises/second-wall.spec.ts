import { expect, it } from '@jest/globals';
import { TestServer } from '@remit/testing';
import { Client } from 'pg';
import { canaryOf, declared, sampleWorkspace } from './sample.js';

it('has row-level security as a second wall, which the application cannot take down', async () => {
  const server = await TestServer.start();
  const app = new Client(server.databaseAs('remit_app'));
  try {
    const [ours, theirs] = [await sampleWorkspace(server), await sampleWorkspace(server)];
    const tables = await server.sql(
      `SELECT c.oid::regclass::text AS name, c.relrowsecurity AND c.relforcerowsecurity AS forced FROM pg_class c
         WHERE c.relkind IN ('r', 'p') AND NOT c.relispartition AND c.relnamespace::regnamespace::text IN ('public', 'records')`,
    );
    const instanceWide = declared('instanceWide').sort();
    expect(
      tables
        .filter(({ forced }) => !forced)
        .map(({ name }) => name)
        .sort(),
    ).toEqual(instanceWide);

    await app.connect();
    const [{ id }] = await server.sql('SELECT id FROM workspace WHERE slug = $1', [ours.workspace.slug]);
    const everything = async () => {
      const found = [];
      for (const { name } of tables.filter(({ forced }) => forced))
        found.push(...(await app.query(`SELECT * FROM ${name}`)).rows);
      return JSON.stringify(found);
    };
    expect(await everything()).toBe('[]');
    await app.query(`SELECT set_config('remit.workspace', $1, false)`, [id]);
    expect(await everything()).toContain(canaryOf(ours.workspace));
    expect(await everything()).not.toContain(theirs.workspace.slug);

    for (const statement of [
      'ALTER TABLE member DISABLE ROW LEVEL SECURITY',
      'DROP POLICY own_workspace ON member',
      'SET ROLE remit',
      'DELETE FROM event',
      `UPDATE version SET state = '{}'`,
      `SELECT * FROM event_${new Date().toISOString().slice(0, 7).replace('-', '_')}`,
    ]) {
      await expect(app.query(statement)).rejects.toMatchObject({ code: '42501' });
    }
  } finally {
    await app.end();
    await server.stop();
  }
});
