import { describe, expect, it } from '@jest/globals';
import { eventually } from '@remit/testing';
import { sharedServer } from '../../../../../test/shared-server.js';

const t = sharedServer();

let made = 0;
const set = (rule) => t.owner.console.ok('tool_rule_set', rule);
const outcome = async (tool, params, by = t.agent) => {
  const { status, error } = await by.call(tool, { object: 'invoice', ...params });
  return status ?? error;
};
const creating = (amount, by) => outcome('record_create', { values: { number: `N${++made}`, amount } }, by);
const inserting = (...amounts) =>
  outcome('record_bulk_insert', { rows: amounts.map((amount) => ({ number: `N${++made}`, amount })) });

describe.each([
  ['a tool', { tool: 'record_create' }, 'values.amount'],
  ['an object', { object: 'invoice' }, 'amount'],
])('a rule on %s', (_, target, amount) => {
  it('compares exact decimals, lets the strictest match win, and binds no person', async () => {
    await t.workspace.invoices(0);
    await set({ ...target, where: { [amount]: { gt: 500 } }, level: 'ask' });
    const { id } = await set({ ...target, where: { [amount]: { gte: '1000' } }, level: 'deny' });
    const outcomes = [];
    for (const value of [null, 60, '500.00', '500.000000000000000001', '6e2', 1000])
      outcomes.push(await creating(value));
    expect(outcomes).toEqual(['done', 'done', 'done', 'held', 'held', 'forbidden']);
    expect(await creating(1000, t.owner.console)).toBe('done');
    expect((await t.agent.ok('record_search', { object: 'invoice' })).total_count).toBe(4);

    const [held] = (await t.agent.ok('held_search')).items;
    expect((await t.workspace.allow(held.id)).status).toBe('done');
    await t.owner.console.ok('tool_rule_archive', { id });
    expect(await creating(1000)).toBe('held');
  });

  it('can name stewards, who bind people too', async () => {
    await t.workspace.invoices(0);
    await t.workspace.group('Finance', await t.workspace.add('member'));
    await set({ ...target, where: { [amount]: { gt: 500 } }, stewards: 'finance' });
    expect([await creating(5), await creating(501), await creating(501, t.owner.console)]).toEqual([
      'done',
      'proposal_required',
      'held',
    ]);
    expect((await t.agent.ok('proposal_search')).items).toMatchObject([{ stewards: ['Finance'] }]);
  });
});

describe('rules', () => {
  it('test a record as it was and as it will be, whichever tool writes', async () => {
    const [small, large] = await t.workspace.invoices(2);
    await set({ object: 'invoice', where: { amount: { gt: 15 } }, level: 'ask' });
    expect(await outcome('record_update', { id: large, values: { amount: 1 } })).toBe('held');
    expect(await outcome('record_update', { id: small, values: { amount: 16 } })).toBe('held');
    expect(await outcome('record_update', { id: small, values: { amount: 15 } })).toBe('done');
    expect([await inserting(1, 2), await inserting(1, 20)]).toEqual(['done', 'held']);
  });

  it('follow a renamed dimension, and not a new one that takes its name', async () => {
    const [id] = await t.workspace.invoices(1);
    await set({ object: 'invoice', where: { amount: { gt: 15 } }, level: 'ask' });
    await t.owner.console.ok('object_dimension_set', { object: 'invoice', name: 'amount', rename: 'total' });
    await t.owner.console.ok('object_dimension_add', { object: 'invoice', name: 'amount', type: 'decimal' });
    expect(await outcome('record_update', { id, values: { total: 16 } })).toBe('held');
    expect(await outcome('record_update', { id, values: { amount: 16 } })).toBe('done');
  });

  it('on an object cover its archiving and the removal of a dimension, which touch every record', async () => {
    await t.workspace.invoices(2);
    const sweeping = async (by) => [
      await outcome('object_dimension_remove', { name: 'note' }, by),
      await outcome('object_archive', {}, by),
    ];
    for (const tool of ['object_archive', 'object_dimension_remove']) await t.workspace.setLevel(tool, 'allow');
    const rule = { object: 'invoice', where: { amount: { gt: 15 } } };
    await set({ ...rule, level: 'ask' });
    expect(await sweeping()).toEqual(['held', 'held']);
    const [held] = (await t.agent.ok('held_search', { keyword: 'object_dimension_remove' })).items;
    const steward = await t.workspace.add('builder');
    await t.workspace.group('Finance', steward);
    await set({ ...rule, stewards: 'Finance' });
    expect(await sweeping()).toEqual(['proposal_required', 'proposal_required']);
    expect((await t.workspace.allow(held.id)).status).not.toBe('done');
    expect(await outcome('object_dimension_add', { name: 'due', type: 'date' })).toBe('done');

    const { id } = (await t.owner.console.call('object_archive', { object: 'invoice' })).held;
    await steward.console.ok('proposal_answer', { id, answer: 'approve' });
    await eventually(async () => (await outcome('object_show')) === 'not_found' || undefined);
  });

  it('allow a call only if all its rows match', async () => {
    await t.workspace.invoices(0);
    await t.workspace.setLevel('record_bulk_insert', 'ask');
    await set({ tool: 'record_bulk_insert', where: { 'rows.amount': { lt: 50 } }, level: 'allow' });
    expect([await inserting(1, 49), await inserting(1, 50), await inserting(1, null)]).toEqual([
      'done',
      'held',
      'held',
    ]);
  });

  it('take the stricter outcome when they cannot be evaluated', async () => {
    await t.workspace.invoices(0);
    const noting = (note) => outcome('record_create', { values: { number: `N${++made}`, note } });
    const rule = { tool: 'record_create', where: { 'values.note': { gt: 5 } } };
    await set({ ...rule, level: 'ask' });
    expect([await noting('4'), await noting('many')]).toEqual(['done', 'held']);
    await t.workspace.setLevel('record_create', 'ask');
    await set({ ...rule, level: 'allow' });
    expect([await noting('6'), await noting('many')]).toEqual(['done', 'held']);
    expect((await t.agent.ok('tool_rule_search')).total_count).toBe(1);
  });

  it('refuse what could never match or never be met', async () => {
    await t.workspace.invoices(0);
    for (const [rule, words] of [
      [{ tool: 'record_create', where: { amount: { gt: 1 } }, level: 'ask' }, 'no parameter'],
      [{ object: 'invoice', where: { amuont: { gt: 1 } }, level: 'ask' }, 'Did you mean "amount"'],
      [{ object: 'invoice', where: { amount: { gt: 'lots' } }, level: 'ask' }, 'must be a number'],
      [{ tool: 'tool_level_set', where: {}, level: 'allow' }, 'No rule can'],
      [{ tool: 'tool_rule_archive', where: {}, stewards: 'Finance' }, 'No rule can'],
      [{ object: 'invoice', where: {} }, 'either level or stewards'],
    ]) {
      expect(await t.owner.console.call('tool_rule_set', rule)).toMatchObject({
        error: 'invalid',
        message: expect.stringContaining(words),
      });
    }
  });
});
