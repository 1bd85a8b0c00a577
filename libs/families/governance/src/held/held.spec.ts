import { describe, expect, it } from '@jest/globals';
import { Actor, eventually } from '@remit/testing';
import { sharedServer } from '../../../../../test/shared-server.js';

const t = sharedServer({ REMIT_WAIT_SECONDS: '3' });

const archiving = async (more = {}) => ({
  object: 'invoice',
  ids: (await t.workspace.invoices(3)).slice(0, 2),
  ...more,
});
const live = async () => (await t.agent.ok('record_search', { object: 'invoice' })).total_count;
const answer = (id, given, person = t.owner) => person.console.call('held_answer', { id, answer: given });

describe('a held call', () => {
  it('answers 202 at once over REST, and shows its diff in plain words', async () => {
    const response = await t.agent.fetch('/api/v1/record_archive', {
      method: 'POST',
      body: JSON.stringify(await archiving()),
    });
    const { held, meta } = await response.json();
    expect([response.status, held.url]).toEqual([202, `${t.server.origin}/held/${held.id}`]);
    expect(meta.next).toContain('held_wait');
    const [shown] = (await t.owner.console.ok('held_search')).items;
    expect(shown).toMatchObject({
      id: held.id,
      summary: 'archive 2 invoice records',
      client: 'Test agent',
      may_answer: true,
    });
    expect(shown.diff[0].fields).toContainEqual({ name: 'amount', before: '10.50', after: null });
    expect(await live()).toBe(3);
  });

  it('waits under Prefer, and returns the result once allowed', async () => {
    const waiting = t.agent.with({ prefer: 'wait=30' }).call('record_archive', await archiving());
    const { id } = await eventually(async () => (await t.owner.console.ok('held_search')).items[0]);
    await answer(id, 'allow');
    expect((await waiting).data.count).toBe(2);
  });

  it('is joined by a repeat, but not by one with another key', async () => {
    const params = await archiving();
    const ids = await Promise.all([1, 2, 3, 4].map(() => t.agent.held('record_archive', params)));
    expect(new Set(ids).size).toBe(1);
    expect(await t.agent.held('record_archive', { ...params, idempotency_key: 'k' })).not.toBe(ids[0]);
  });

  it('runs once however many times it is allowed, with the ids that the person saw', async () => {
    await t.workspace.invoices(0);
    await t.workspace.setLevel('record_create', 'ask');
    const id = await t.agent.held('record_create', { object: 'invoice', values: { number: 'A' } });
    const [{ diff }] = (await t.owner.console.ok('held_search', { id })).items;
    const answers = await Promise.all([1, 2, 3, 4].map(() => answer(id, 'allow')));
    expect(answers.map(({ error }) => error).sort()).toEqual(['stale', 'stale', 'stale', undefined]);
    expect((await t.agent.ok('held_wait', { id })).id).toBe(diff[0].id);
    expect(await live()).toBe(1);
  });

  it('is stale if its records changed, and a repeat is then held anew', async () => {
    const params = await archiving({ idempotency_key: 'k' });
    const id = await t.agent.held('record_archive', params);
    await t.agent.ok('record_update', { object: 'invoice', id: params.ids[0], values: { note: 'paid today' } });
    expect((await t.workspace.allow(id)).error).toBe('stale');
    expect(await live()).toBe(3);
    expect((await t.workspace.allow(await t.agent.held('record_archive', params))).data.count).toBe(2);
  });

  it('is stale if the object changed under a planned change', async () => {
    await t.workspace.invoices(1);
    await t.workspace.setLevel('object_dimension_add', 'ask');
    const id = await t.agent.held('object_dimension_add', { object: 'invoice', name: 'due', type: 'date' });
    await t.owner.console.ok('object_dimension_add', { object: 'invoice', name: 'due', type: 'text' });
    expect((await t.workspace.allow(id)).error).toBe('stale');
  });

  it('stays denied for a retry with its key', async () => {
    const params = await archiving({ idempotency_key: 'k' });
    await answer(await t.agent.held('record_archive', params), 'deny');
    expect((await t.agent.call('record_archive', params)).error).toBe('denied');
    expect((await t.owner.console.ok('held_search')).total_count).toBe(0);
  });

  it('can be withdrawn, and expires; both are audited as its end', async () => {
    const params = await archiving();
    const cancelled = await t.agent.held('record_archive', params);
    await t.agent.ok('held_cancel', { id: cancelled });
    const expired = await t.agent.held('record_archive', params);
    await t.server.sql('UPDATE approval SET expires_at = now() WHERE id = $1', [expired]);
    for (const [id, error] of [
      [cancelled, 'cancelled'],
      [expired, 'expired'],
    ]) {
      expect([(await answer(id, 'allow')).error, (await t.agent.call('held_wait', { id })).error]).toEqual([
        error,
        error,
      ]);
    }
    const ends = () => t.agent.ok('event_search', { tool: 'record_archive', outcome: 'refused' });
    await eventually(async () => (await ends()).total_count === 2);
    expect((await ends()).items.map(({ refusal }) => refusal)).toEqual(['expired', 'cancelled']);
    expect(await live()).toBe(3);
  });

  it("is its own person's to answer, and its own grant's to collect", async () => {
    const params = await archiving();
    const builder = await t.workspace.add('builder');
    const id = await builder.agent.held('record_archive', params);
    expect((await answer(id, 'allow')).error).toBe('not_found');
    expect((await t.owner.console.ok('held_search')).total_count).toBe(0);

    const sibling = Actor.withToken(
      t.server.origin,
      (await t.server.remit('token', 'create', t.workspace.slug, builder.email)).token,
    );
    expect((await sibling.ok('held_search')).total_count).toBe(0);
    for (const tool of ['held_wait', 'held_cancel']) expect((await sibling.call(tool, { id })).error).toBe('not_found');
    await answer(id, 'allow', builder);
    expect((await builder.agent.ok('held_wait', { id })).count).toBe(2);
  });

  it('does not run for a grant that has ended meanwhile', async () => {
    const id = await t.agent.held('record_archive', await archiving());
    await t.owner.console.ok('grant_revoke', { grant: (await t.agent.ok('user_whoami')).grant.id });
    await answer(id, 'allow');
    const ended = await eventually(async () => (await t.owner.console.ok('held_search', { id })).items[0].run_refusal);
    expect(ended).toContain('has ended');
    expect((await t.owner.console.ok('record_search', { object: 'invoice' })).total_count).toBe(3);
  });

  it('can be a read, whose result comes only after the answer', async () => {
    await t.workspace.invoices(2);
    await t.workspace.setLevel('record_search', 'ask');
    const id = await t.agent.held('record_search', { object: 'invoice' });
    expect((await t.agent.call('held_wait', { id })).status).toBe('held');
    expect((await t.workspace.allow(id)).data.total_count).toBe(2);
  });

  it('is not made of a dry run or of a call that would be refused', async () => {
    const params = await archiving();
    expect((await t.agent.ok('record_archive', { ...params, dry_run: true })).summary).toBe(
      'archive 2 invoice records',
    );
    expect((await t.agent.call('record_archive', { ...params, object: 'nothing' })).error).toBe('not_found');
    expect((await t.owner.console.ok('held_search')).total_count).toBe(0);
  });
});
