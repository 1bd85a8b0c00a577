import { createReadStream, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { createGunzip } from 'node:zlib';
import { expect, it } from '@jest/globals';
import { verifyTrail } from '@remit/governance';
import { unpack } from '@remit/sandbox';
import { Actor, signIn, TestServer } from '@remit/testing';
import { enter, visit } from '../apps.js';
import { INSTANCES, remit } from './instance.js';

it.each(readdirSync(INSTANCES))('opens what version %s stored, whole, and goes on working in it', async (version) => {
  const server = await TestServer.unstarted();
  const backup = `${server.dataDir}-backup`;
  const text = readFileSync(join(INSTANCES, version, 'expected.json'), 'utf8');
  const stored = JSON.parse(text.replaceAll('localhost:PORT', `localhost:${server.env.PORT}`));
  try {
    await unpack(createReadStream(join(INSTANCES, version, 'backup.tgz')).pipe(createGunzip()), backup);
    await remit(server, 'restore', backup);
    await server.boot();
    const as = (who) => Actor.withToken(server.origin, stored.tokens[who]);
    const [agent, person] = [
      as('owner'),
      (await signIn(server, stored.owner)).with({ 'remit-workspace': stored.slug }),
    ];

    // A later version may add fields to an answer.
    for (const read of stored.reads)
      expect({ ...read, answer: await as(read.as).ok(read.tool, read.params) }).toMatchObject(read);
    for (const { url, text } of stored.served)
      expect((await visit(url, { headers: await enter(url, { console: person }) })).text).toBe(text);
    const { url, body, signature } = stored.webhook;
    expect((await visit(url, { method: 'POST', body, headers: { 'x-signature': signature } })).text).toBe('Taken.');

    expect((await agent.call('object_archive', { object: 'customer' })).error).toBe('unknown_tool');
    await agent.held('record_create', { object: 'invoice', values: { number: 'INV-9', amount: '501' } });
    expect((await agent.call('record_create', { object: 'invoice', values: { number: 'INV-1' } })).error).toBe('taken');
    await person.ok('change_undo', { correlation_id: stored.undo });
    await agent.ok('object_dimension_add', { object: 'invoice', name: 'added_later', type: 'text' });
    const on = { app: 'notes', branch: 'work' };
    await person.ok('app_backup_load', { ...on, backup: stored.backup });
    expect((await person.ok('app_sql_run', { ...on, sql: 'SELECT n FROM notes' })).rows).toEqual([{ n: 1 }]);
    await agent.ok('app_file_write', { ...on, path: 'LATER.md', content: 'Added later.' });
    await agent.ok('app_preview', on);
    await person.ok('app_promote', on);

    const lines = (await agent.ok('audit_export', { max_characters: 4_000_000 })).jsonl.trimEnd().split('\n');
    expect(await verifyTrail(lines, stored.trail.public_key)).toMatchObject({ first_checkpoint: 1 });
    expect(lines.slice(0, -1)).toContain(stored.trail.checkpoint);
  } finally {
    await server.stop();
    rmSync(backup, { recursive: true, force: true });
  }
});
