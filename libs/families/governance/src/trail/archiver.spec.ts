import { execFile } from 'node:child_process';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { expect, it } from '@jest/globals';
import { NO_WORKSPACE } from '@remit/database';
import { eventually, PRODUCT } from '@remit/testing';
import { Client } from 'pg';
import { sharedServer } from '../../../../../test/shared-server.js';
import { joinTrails, linesOfFile, verifyTrail } from './verify-trail.js';

const t = sharedServer({ REMIT_METER_SECONDS: '0.1' });

const at = (name) => join(t.server.dataDir, name);
const archive = (name, before) => t.server.remit('audit', 'archive', at(name), '--before', before);
const fileIn = (name, slug = t.workspace.slug) =>
  join(
    at(name),
    readdirSync(at(name)).find((file) => file.startsWith(`${slug}.`)),
  );
const verify = async (...files) => joinTrails(await Array.fromAsync(files, (file) => verifyTrail(linesOfFile(file))));
const addMonth = (month) =>
  t.server.sql(`CREATE TABLE event_${month.replace('-', '_')} PARTITION OF event
    FOR VALUES FROM ('${month}-01Z') TO (('${month}-01Z'::timestamptz AT TIME ZONE 'UTC' + interval '1 month') AT TIME ZONE 'UTC')`);
const addRows = (count, time, trail = `(SELECT id FROM workspace WHERE slug = '${t.workspace.slug}')`) => `
  INSERT INTO event (workspace_id, correlation_id, at, tool, outcome, affected)
  SELECT ${trail}, gen_random_uuid(), '${time}', 'old', 'done', n FROM generate_series(1, ${count}) n;`;
const oldRows = async () => (await t.server.sql(`SELECT count(*)::int FROM event WHERE tool = 'old'`))[0].count;

it('moves old months into files that verify alone, and with the rest of the trail as one chain', async () => {
  await Promise.all(['2020-01', '2020-02', '2020-03'].map(addMonth));
  // Sealing and billing both stop short of any open transaction, so either may take a second try.
  const seal = (day) =>
    eventually(async () => {
      await t.agent.ok('audit_export', { max_characters: 1000 });
      return (await t.server.sql(`SELECT FROM checkpoint WHERE (earliest AT TIME ZONE 'UTC')::date = $1`, [day]))
        .length;
    });
  // The first checkpoint has later rows than the second, as after a clock was put back.
  await eventually(async () => (await t.agent.ok('audit_export')).rows);
  // One checkpoint has the last moment of January and the first of February.
  await t.server.sql(
    addRows(7000, '2020-01-31 23:59:59.999999Z') +
      addRows(1, '2020-02-01 00:00Z') +
      addRows(2, '2020-01-05Z', `'${NO_WORKSPACE}'`),
  );
  await seal('2020-01-31');
  await t.server.sql(addRows(20, '2020-02-10Z'));
  await seal('2020-02-10');
  await t.server.sql(addRows(30, '2020-03-10Z'));

  expect(await eventually(() => archive('january', '2020-02'))).toMatchObject({ files: 2 });
  expect(await oldRows()).toBe(51);
  expect(await eventually(() => archive('february', '2020-03'))).toMatchObject({ files: 1 });
  expect(await archive('again', '2020-03')).toMatchObject({ files: 0, rows: 0 });
  expect(await oldRows()).toBe(30);

  const { jsonl, public_key, archived_before } = await eventually(async () => {
    const page = await t.agent.ok('audit_export');
    return page.jsonl.match(/remit audit archive/g)?.length === 2 && page;
  });
  expect(new Date(archived_before)).toEqual(new Date('2020-03'));
  const [january, february, rest] = [fileIn('january'), fileIn('february'), at('rest.jsonl')];
  writeFileSync(rest, jsonl);
  const unzipped = (file) => String(gunzipSync(readFileSync(file)));
  const counts = [unzipped(january), unzipped(february), jsonl, unzipped(fileIn('january', '_instance'))].map(
    (text) => text.match(/"tool":"old"/g).length,
  );
  expect(counts).toEqual([7001, 20, 30, 2]);

  const printed = await new Promise((resolve) => {
    const args = [PRODUCT, 'audit', 'verify', rest, january, february, '--json', `--public-key=${public_key}`];
    execFile(process.execPath, args, { env: {} }, (_, stdout) => resolve(stdout));
  });
  const parts = await Promise.all([january, february, rest].map((file) => verify(file)));
  const rows = parts.reduce((sum, part) => sum + part.rows, 0);
  expect(JSON.parse(printed)).toMatchObject({ first_checkpoint: 1, follows: null, rows, head: parts[2].head });

  await expect(verify(january, rest)).rejects.toThrow('No file has the checkpoints');
  await expect(verify(january, january)).rejects.toThrow('Two files');
  await expect(verify(fileIn('january', '_instance'), february)).rejects.toThrow('different workspaces');
  expect(() => joinTrails([{ ...parts[0], head: parts[1].head }, parts[1]])).toThrow('follows another');
  writeFileSync(february, gzipSync(unzipped(february).replace('"affected":7,', '"affected":8,')));
  await expect(verify(february)).rejects.toThrow('altered');
  writeFileSync(january, readFileSync(january).subarray(0, -20));
  await expect(verify(january)).rejects.toThrow('Cannot read');
  await expect(verify(at('missing.gz'))).rejects.toThrow('Cannot read');
});

it('drops nothing that is unsealed, unbilled, altered or of this month, and nothing for the role that serves calls', async () => {
  await addMonth('2019-01');
  const before = (await oldRows()) + 5;
  const other = new Client(t.server.databaseAs());
  await other.connect();
  await other.query('BEGIN; SELECT pg_current_xact_id()');
  await t.server.sql(addRows(5, '2019-01-10Z'));
  await expect(archive('refused', '2019-02')).rejects.toThrow('not sealed yet');
  expect(readdirSync(at('refused'))).toEqual([]);
  await t.server.sql('ALTER FUNCTION open_accounts RENAME TO closed_accounts');
  await other.query('COMMIT');
  await eventually(() =>
    expect(archive('refused', '2019-02'))
      .rejects.toThrow('not in the ledger')
      .then(() => true),
  );
  await t.server.sql('ALTER FUNCTION closed_accounts RENAME TO open_accounts');

  await other.query(`SET session_replication_role = replica; UPDATE event_2019_01 SET affected = 0`);
  await expect(archive('altered', '2019-02')).rejects.toThrow('altered');
  await expect(archive('altered', '2019-02')).rejects.toThrow('is not empty');
  await expect(archive('refused', '2999-01')).rejects.toThrow('have ended');
  await expect(archive('refused', '2019-13')).rejects.toThrow('Give a month');
  await other.query('SET ROLE remit_app');
  await expect(other.query(`SELECT drop_archived_months(now(), '[]')`)).rejects.toThrow('permission denied');
  await other.end();
  expect(await oldRows()).toBe(before);
});
