import { describe, expect, it } from '@jest/globals';
import { sharedServer } from '../../../../../test/shared-server.js';

const t = sharedServer();

const found = async (tool, params, field) => (await t.agent.ok(tool, params)).items.map((item) => item[field]);

describe('searches that an index serves', () => {
  it('finds audit rows by each word, in any case, and by their person', async () => {
    await t.workspace.invoices(1);
    const colleague = await t.workspace.add('member');
    await colleague.agent.call('record_show', { object: 'invoice', id: crypto.randomUUID() });
    const tools = (params) => found('event_search', params, 'tool');

    expect(await tools({ keyword: 'BULK voic' })).toEqual(['record_bulk_insert']);
    expect(await tools({ keyword: 'record_' })).toEqual(['record_show', 'record_bulk_insert']);
    expect(await tools({ keyword: 'not_found' })).toEqual(['record_show']);
    expect(await tools({ keyword: 'bulk not_found' })).toEqual([]);
    expect(await tools({ keyword: '%' })).toEqual([]);
    expect(await tools({ person: colleague.email.toUpperCase(), by_agents: true })).toEqual(['record_show']);
    expect(await tools({ person: 'nobody@example.com' })).toEqual([]);
  });

  it('lists held calls and proposals apart, each under the status that it shows', async () => {
    const ids = await t.workspace.invoices(3);
    const [held, proposals] = [{}, {}];
    for (const [n, status] of ['waiting', 'expired', 'ended'].entries()) {
      held[status] = await t.agent.held('record_archive', { object: 'invoice', ids: [ids[n]] });
      const calls = [{ tool: 'record_create', params: { object: 'invoice', values: { number: status } } }];
      proposals[status] = (await t.agent.ok('proposal_create', { calls, reason: 'It is missing.' })).id;
    }
    await t.agent.ok('held_cancel', { id: held.ended });
    await t.agent.ok('proposal_withdraw', { id: proposals.ended });
    await t.server.sql('UPDATE approval SET expires_at = now() WHERE id = ANY ($1)', [
      [held.expired, proposals.expired],
    ]);

    for (const [tool, own, ended] of [
      ['held_search', held, 'cancelled'],
      ['proposal_search', proposals, 'withdrawn'],
    ]) {
      expect(await found(tool, { status: 'waiting' }, 'id')).toEqual([own.waiting]);
      expect(await found(tool, { status: 'expired' }, 'id')).toEqual([own.expired]);
      expect(await found(tool, { status: ended }, 'id')).toEqual([own.ended]);
    }
    expect((await t.agent.ok('proposal_search')).total_count).toBe(3);
    expect(await t.agent.call('proposal_show', { id: held.waiting })).toMatchObject({ error: 'not_found' });
  });
});
