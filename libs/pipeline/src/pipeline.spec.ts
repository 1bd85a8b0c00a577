import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from '@jest/globals';
import { eventually } from '@remit/testing';
import { sharedServer } from '../../../test/shared-server.js';

const t = sharedServer({ FIXTURE_TOOLS: '1', REMIT_WAIT_SECONDS: '2' });

const creating = (number, idempotency_key) => ({ object: 'invoice', values: { number }, idempotency_key });
const count = async () => (await t.owner.console.ok('record_search', { object: 'invoice' })).total_count;

describe('idempotency keys', () => {
  it('apply once under concurrent retries, by parameter or by header', async () => {
    await t.workspace.invoices(0);
    const answers = await Promise.all([
      ...Array.from({ length: 12 }, () => t.agent.call('record_create', creating('A', 'k'))),
      t.agent.with({ 'idempotency-key': 'k' }).call('record_create', { values: { number: 'A' }, object: 'invoice' }),
    ]);
    expect(new Set(answers.map((answer) => JSON.stringify(answer))).size).toBe(1);
    expect(await count()).toBe(1);
  });

  it('belong to their grant and their arguments, are not used up by a refusal, and expire', async () => {
    await t.workspace.invoices(1);
    expect((await t.agent.call('record_create', creating('INV-1', 'k'))).error).toBe('taken');
    await t.agent.ok('record_create', creating('A', 'k'));
    expect((await t.agent.call('record_create', creating('B', 'k'))).error).toBe('key_reused');
    await (await t.workspace.add('builder')).agent.ok('record_create', creating('B', 'k'));
    await t.server.sql('UPDATE idempotency_key SET expires_at = now()');
    await t.agent.ok('record_create', creating('C', 'k'));
    expect(await count()).toBe(4);
  });

  it('replay nothing to a caller who has lost access to the object', async () => {
    await t.workspace.invoices(0);
    const person = await t.workspace.add('builder');
    await person.agent.ok('record_create', creating('A', 'k'));
    await t.owner.console.ok('member_role_set', { member: person.email, role: 'member' });
    expect((await person.agent.call('record_create', creating('A', 'k'))).error).toBe('not_found');
  });
});

describe('faults in a tool', () => {
  it.each(['fixture_crash', 'fixture_sneak'])('change nothing, and show only a correlation id: %s', async (tool) => {
    const refusal = await t.agent.call(tool);
    expect(refusal).toMatchObject({ error: 'internal', message: expect.not.stringContaining('detail') });
    expect((await t.agent.ok('workspace_show')).name).toBe(t.workspace.slug);
    expect((await t.agent.ok('event_search', { correlation_id: refusal.correlation_id })).items).toMatchObject([
      { refusal: 'internal' },
    ]);
    await eventually(() => t.server.output.includes(refusal.correlation_id));
  });
});

describe('the outbox', () => {
  const file = () => join(t.server.dataDir, `${t.workspace.slug}.txt`);
  const lines = () => (existsSync(file()) ? readFileSync(file(), 'utf8').trim().split('\n') : []);

  it('runs outside work after the commit, once for a key, and never for a dry run', async () => {
    await t.agent.ok('fixture_append', { file: file(), dry_run: true });
    for (const attempt of [1, 2]) {
      expect([attempt, (await t.agent.call('fixture_append', { file: file(), idempotency_key: 'k' })).status]).toEqual([
        attempt,
        'done',
      ]);
    }
    expect(lines()).toEqual([t.owner.email]);
  });

  it('returns a handle when the work outlasts the wait, and the work goes on', async () => {
    expect(await t.agent.call('fixture_append', { file: file(), ms: 3000 })).toMatchObject({
      status: 'running',
      exec: { progress: 0.5 },
    });
    await eventually(() => lines().length === 1);
  });

  it('runs outside work only after a held call is allowed', async () => {
    await t.workspace.setLevel('fixture_append', 'ask');
    const id = await t.agent.held('fixture_append', { file: file() });
    expect(lines()).toEqual([]);
    expect((await t.workspace.allow(id)).status).toBe('done');
    expect(lines()).toEqual([t.owner.email]);
  });
});

describe('nested calls', () => {
  const nest = (actor, tool, params = {}) => actor.ok('fixture_nest', { tool, params });

  it.each(['agent', 'console'])('obey levels, stewards and answerers, and never reach none: %s', async (way) => {
    const actor = t.owner[way];
    await t.workspace.invoices(0);
    expect((await nest(actor, 'record_create', creating('A'))).status).toBe('done');
    expect((await nest(actor, 'tool_level_set', { tool: 'record_archive', level: 'allow' })).status).toBe('held');

    await t.workspace.setLevel('record_create', 'ask');
    const [first, second] = [
      await nest(actor, 'record_create', creating('B')),
      await nest(actor, 'record_create', creating('C')),
    ];
    const answering = { id: first.held.id, answer: 'allow' };
    expect((await nest(actor, 'held_answer', answering)).error).toBe('unknown_tool');
    expect((await nest(actor, 'tool_call', { tool: 'held_answer', params: answering })).error).toBe('unknown_tool');
    expect((await t.workspace.allow(first.held.id, actor)).status).toBe('done');

    await t.workspace.setLevel('record_create', 'deny');
    await t.owner.console.ok('held_answer', { id: second.held.id, answer: 'allow' });
    const ended = () => t.server.sql('SELECT refusal FROM exec WHERE id = $1 AND ended_at < now()', [second.held.id]);
    expect((await eventually(async () => (await ended())[0])).refusal.error).toBe('unknown_tool');
    expect(await count()).toBe(2);

    await t.workspace.group('finance', t.owner, await t.workspace.add('member'));
    await t.owner.console.ok('object_stewards_set', { object: 'invoice', group: 'finance' });
    await t.workspace.setLevel('record_create', 'allow');
    expect((await nest(actor, 'record_create', creating('D'))).error).toBe('proposal_required');
  });
});
