import { beforeEach, expect, it } from '@jest/globals';
import { sharedServer } from '../../../../../test/shared-server.js';

const t = sharedServer();
const object = 'invoice';
let steward, id, call;

beforeEach(async () => {
  [id] = await t.workspace.invoices(1);
  call = (await t.agent.call('record_update', { object, id, values: { note: '12' } })).meta.correlation_id;
  steward = await t.workspace.add('member');
  await t.workspace.group('Stewards', steward, t.owner);
  await t.owner.console.ok('object_stewards_set', { object, group: 'Stewards' });
});

const propose = (tool, params) => t.agent.ok('proposal_create', { calls: [{ tool, params }], reason: 'A test.' });

async function apply(proposal) {
  await steward.console.ok('proposal_answer', { id: proposal.id, answer: 'approve' });
  await t.agent.ok('proposal_execute', { id: proposal.id });
  return (await t.agent.ok('record_show', { object, id })).values.note;
}

it('takes no change to records or definition without a proposal', async () => {
  for (const [tool, params] of [
    ['record_bulk_upsert', { object, key: 'number', rows: [{ number: 'INV-1', note: 'x' }] }],
    ['record_bulk_upsert', { object, key: 'number', rows: [{ number: 'NEW' }] }],
    ['record_revert', { object, id, version: 1 }],
    ['change_undo', { correlation_id: call }],
    ['object_set', { object, name: 'bill' }],
    ['object_archive', { object }],
    ['object_dimension_add', { object, name: 'due', type: 'date' }],
    ['object_dimension_set', { object, name: 'note', type: 'integer' }],
    ['object_dimension_remove', { object, name: 'note' }],
  ]) {
    expect([tool, (await t.agent.call(tool, params)).error]).toEqual([tool, 'proposal_required']);
  }
});

it('changes a type and undoes a call by proposal, whose diff a steward sees without any permissions', async () => {
  const retyping = await propose('object_dimension_set', { object, name: 'note', type: 'integer' });
  expect(JSON.stringify(await steward.console.ok('proposal_show', { id: retyping.id }))).toContain('"after":"integer"');
  expect(await apply(retyping)).toBe(12);

  const undoing = await propose('change_undo', { correlation_id: call });
  expect(JSON.stringify(await steward.console.ok('proposal_show', { id: undoing.id }))).toContain('"before":12');
  expect((await steward.agent.call('record_show', { object, id })).error).toBe('not_found');
  expect(await apply(undoing)).toBeNull();
});
