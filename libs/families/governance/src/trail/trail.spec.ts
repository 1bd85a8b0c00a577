import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from '@jest/globals';
import { ERAS, eventually, McpClient, TestServer, TestWorkspace } from '@remit/testing';
import { Client } from 'pg';
import { sharedServer } from '../../../../../test/shared-server.js';
import { verifyTrail } from './verify-trail.js';

const t = sharedServer();

async function exported(params = {}, caller = t.agent) {
  let [text, cursor] = ['', undefined];
  do {
    const page = await caller.ok('audit_export', { ...params, cursor });
    text += page.jsonl;
    cursor = page.next_cursor;
  } while (cursor);
  return text.trimEnd().split('\n');
}

const append = (count, tool) => `SELECT append_events(json_agg(json_build_object('workspace_id', w.id,
  'correlation_id', gen_random_uuid(), 'tool', '${tool}', 'outcome', 'done', 'affected', n)))
  FROM workspace w, generate_series(1, ${count}) n WHERE slug = '${t.workspace.slug}'`;

describe('the sealed trail', () => {
  it('verifies, and fails if any line is altered, removed or moved', async () => {
    await t.workspace.invoices(1);
    await Promise.all([exported(), exported(), exported()]);
    await t.agent.ok('server_ping');
    const lines = await exported({ max_characters: 1000 });
    const { rows, last_checkpoint } = await verifyTrail(lines);
    expect(last_checkpoint).toBeGreaterThan(1);
    expect(rows).toBe(lines.length - 1 - last_checkpoint);
    expect(lines.join()).not.toContain(t.owner.email);

    for (const [index, line] of lines.entries()) {
      const forgeries = [
        lines.toSpliced(index, 1),
        lines.toSpliced(index, 0, line),
        lines.slice(0, index),
        lines.with(
          index,
          line.replace(/\d/, (digit) => (Number(digit) + 1) % 10),
        ),
        ...(index > 0 ? [lines.toSpliced(index - 1, 2, line, lines[index - 1])] : []),
      ];
      for (const forged of forgeries) await expect(verifyTrail(forged)).rejects.toThrow('does not verify');
    }
  });

  it('gives away a row that was changed in the database', async () => {
    const { meta } = await t.agent.call('server_ping');
    await eventually(async () => (await exported()).join().includes(meta.correlation_id));
    await t.server.sql(
      `SET session_replication_role = replica; UPDATE event SET tool = 'other' WHERE correlation_id = '${meta.correlation_id}'`,
    );
    await expect(verifyTrail(await exported())).rejects.toThrow('altered');
  });

  it('misses no row that commits late', async () => {
    const slow = new Client(t.server.databaseAs());
    await slow.connect();
    await slow.query(`BEGIN; ${append(1, 'late')}`);
    await t.agent.ok('server_ping');
    await t.agent.ok('audit_export');
    await slow.query('COMMIT');
    await slow.end();
    await eventually(async () => (await exported()).join().includes('"late"'));
    const lines = await exported();
    expect(lines.filter((line) => line.includes('"late"'))).toHaveLength(1);
    await verifyTrail(lines);
  });

  it('pages a long trail, over MCP too, and exports a part of it', async () => {
    await t.server.sql(append(300, 'early'));
    const client = await McpClient.connect(t.agent, ERAS[0]);
    expect((await verifyTrail(await exported({}, client))).rows).toBeGreaterThan(300);
    await client.close();
    const since = new Date().toISOString();
    await t.server.sql(append(25_000, 'recent'));
    const lines = await exported({ since, max_characters: 4_000_000 });
    expect((await verifyTrail(lines)).rows).toBeGreaterThanOrEqual(25_000);
    expect(lines.some((line) => line.includes('"early"'))).toBe(false);
  }, 60_000);

  it('goes on, as does the feed, when transaction ids start again lower', async () => {
    const server = await TestServer.start();
    try {
      const shift = (by) =>
        server.sql(`CREATE OR REPLACE FUNCTION trail_place(xid8) RETURNS xid8 LANGUAGE sql STABLE
          AS 'SELECT ($1::text::bigint + ${by})::text::xid8'`);
      await shift(1e9);
      const { agent } = (await TestWorkspace.create(server)).owner;
      const ping = async () => (await agent.call('server_ping')).meta.correlation_id;
      const before = await ping();
      await exported({}, agent);
      await shift(0);
      await server.halt();
      await server.boot();
      const after = await ping();

      await eventually(async () => (await exported({}, agent)).join().includes(after));
      await verifyTrail(await exported({}, agent));
      const { items } = await agent.ok('event_search', { tool: 'server_ping', cursor: 'start' });
      expect(items.map(({ correlation_id }) => correlation_id)).toEqual([before, after]);
    } finally {
      await server.stop();
    }
  }, 120_000);

  it('is exported only by admins and auditors', async () => {
    const { agent, email } = await t.workspace.add('builder');
    expect((await agent.call('audit_export')).error).toBe('forbidden');
    await t.owner.console.ok('member_role_set', { member: email, role: 'viewer', auditor: true });
    expect((await agent.ok('audit_export')).rows).toBeGreaterThan(0);
  });

  it('is checked by a command that has no settings, against a pinned key', async () => {
    const file = join(t.server.dataDir, 'trail.jsonl');
    const { jsonl, public_key } = await t.agent.ok('audit_export');
    writeFileSync(file, `\ufeff${jsonl.replaceAll('\n', '\r\n')}`);
    const verify = (key) =>
      spawnSync(
        process.execPath,
        ['dist/apps/server/src/main.js', 'audit', 'verify', file, '--json', `--public-key=${key}`],
        { env: {}, encoding: 'utf8' },
      );
    expect(JSON.parse(verify(public_key).stdout)).toMatchObject({ first_checkpoint: 1, key_pinned: true });
    expect(verify('A'.repeat(43))).toMatchObject({ status: 1, stderr: expect.stringContaining('another key') });
  }, 60_000);
});
