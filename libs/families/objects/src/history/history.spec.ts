import { describe, expect, it } from '@jest/globals';
import { sharedServer } from '../../../../../test/shared-server.js';

const t = sharedServer();
const object = 'invoice';
const uriOf = (id) => `remit://records/invoice/${id}`;
const update = async (id, values, actor = t.agent) =>
  (await actor.call('record_update', { object, id, values })).meta.correlation_id;
const notes = async () => (await t.agent.ok('record_search', { object })).items.map(({ values }) => values.note);
const undo = (params) => t.owner.console.ok('change_undo', params);

async function member(permissions) {
  const person = await t.workspace.add('member');
  await t.workspace.group('Clerks', person);
  const operations = ['read', 'create', 'update', 'archive'];
  await t.owner.console.ok('object_permissions_set', { object, group: 'Clerks', operations, ...permissions });
  return person;
}

describe('versions', () => {
  it('lists, shows by number or time, compares and reverts', async () => {
    const [id] = await t.workspace.invoices(1);
    const uri = uriOf(id);
    const call = await update(id, { note: 'two', amount: '2.00' });
    await t.owner.console.ok('record_archive', { object, ids: [id] });
    const { items } = await t.agent.ok('version_search', { uri });
    expect(items).toMatchObject([
      { version: 3, action: 'archive', client: null, fields: [{ name: '(archived)', after: true }] },
      { version: 2, person: t.owner.email, client: 'Test agent', tool: 'record_update', correlation_id: call },
      { version: 1, action: 'create' },
    ]);
    expect((await t.agent.ok('version_show', { uri, at: items[1].at })).values.note).toBe('two');
    expect((await t.agent.call('version_show', { uri, at: '2020-01-01T00:00Z' })).error).toBe('not_found');
    expect((await t.agent.ok('version_compare', { uri, from: 2, to: 1 })).fields).toEqual([
      { name: 'amount', before: '2.00', after: '10.50' },
      { name: 'note', before: 'two', after: null },
    ]);
    const reverted = await t.agent.ok('record_revert', { object, id, version: 1 });
    expect(reverted).toMatchObject({ version: 4, values: { amount: '10.50', note: null } });
    expect(await t.agent.ok('record_show', { object, id })).toMatchObject(reverted);
    expect((await t.agent.call('version_search', { uri: 'remit://records/%' })).message).toContain('<object>/<id>');
  });

  it('survives renames, a change of type, a removed dimension and an archived object', async () => {
    const [id] = await t.workspace.invoices(1);
    for (const note of ['seven', '7', '8']) await update(id, { note });
    await t.agent.ok('object_dimension_set', { object, name: 'note', rename: 'copies', type: 'integer' });
    await t.owner.console.ok('object_dimension_remove', { object, name: 'amount' });
    expect((await t.agent.ok('record_revert', { object, id, version: 3 })).values.copies).toBe(7);
    expect((await t.agent.call('record_revert', { object, id, version: 2 })).message).toContain('whole number');
    await t.agent.ok('object_set', { object, name: 'bill' });
    await t.owner.console.ok('object_archive', { object: 'bill' });

    expect((await t.agent.ok('version_show', { uri: uriOf(id), version: 2 })).values).toEqual({
      ...{ number: 'INV-1', status: 'open', copies: 'seven' },
      'amount (removed)': '10.50',
    });
    const { items } = await t.agent.ok('version_search', { uri: 'remit://objects/bill' });
    expect(items[1].fields).toEqual([{ name: '(name)', before: 'invoice', after: 'bill' }]);
  });

  it('shows a member only their rows and dimensions, and reverts only those', async () => {
    const [open, paid] = await t.workspace.invoices(2);
    const { agent, email } = await member({ rows: { status: { eq: 'open' } }, hidden: ['note'] });
    await update(open, { note: 'secret one' });
    await update(open, { note: 'secret two', amount: '1' });
    const seen = [
      await agent.ok('version_search', { uri: uriOf(open) }),
      await agent.ok('version_show', { uri: uriOf(open), version: 2 }),
      await agent.ok('version_compare', { uri: uriOf(open), from: 1, to: 3 }),
      await agent.ok('record_revert', { object, id: open, version: 2 }),
    ];
    expect(JSON.stringify(seen)).not.toMatch(/secret|note/);
    expect((await notes())[0]).toBe('secret two');
    expect((await agent.ok('version_search', { uri: uriOf(open), keyword: 'secret' })).items).toEqual([]);
    for (const uri of [
      uriOf(paid),
      'remit://objects/invoice',
      `remit://members/${t.owner.email}`,
      'remit://workspace',
    ]) {
      expect([uri, (await agent.call('version_search', { uri })).error]).toEqual([uri, 'not_found']);
      expect((await t.agent.ok('version_search', { uri })).total_count).toBeGreaterThan(0);
    }
    expect((await agent.ok('version_show', { uri: `remit://members/${email}` })).values.role).toBe('member');
  });
});

describe('undo', () => {
  it("takes back all that a client did, and leaves and lists other people's later edits", async () => {
    const ids = await t.workspace.invoices(4);
    const { agent } = await t.workspace.add('builder');
    const grant = (await agent.ok('user_whoami')).grant.id;
    for (const id of ids) await update(id, { note: 'agent' }, agent);
    await agent.ok('record_create', { object, values: { number: 'NEW' } });
    await agent.ok('object_dimension_add', { object, name: 'due', type: 'date' });
    await update(ids[0], { note: 'again' }, agent);
    await update(ids[1], { note: 'person' }, t.owner.console);
    await update(ids[2], { note: 'person' }, t.owner.console);
    await update(ids[2], { note: 'again' }, agent);

    const params = { grant, since: '2020-01-01T00:00:00Z' };
    const result = await undo(params);
    expect(result.undone).toBe(4);
    expect(result.left.map(({ kind, uri, reason }) => [uri ?? kind, reason])).toEqual([
      ['object', 'irreversible'],
      [uriOf(ids[1]), 'changed_since'],
      [uriOf(ids[2]), 'changed_since'],
    ]);
    expect(await notes()).toEqual([null, 'person', 'person', null]);
    expect(await undo(params)).toEqual({ ...result, undone: 0 });
  });

  it('undoes calls in reverse order, and an undo, also when it was held', async () => {
    const [id] = await t.workspace.invoices(1);
    const [first, second] = [await update(id, { note: '1' }), await update(id, { note: '2' })];
    expect((await undo({ correlation_id: first })).left).toMatchObject([{ reason: 'changed_since' }]);
    await undo({ correlation_id: second });
    const { meta } = await t.workspace.allow(await t.agent.held('change_undo', { correlation_id: first }));
    expect(await notes()).toEqual([null]);
    await undo({ correlation_id: meta.correlation_id });
    expect(await notes()).toEqual(['1']);
  });

  it('leaves a record whose unique value has been taken since, and does the rest', async () => {
    const ids = await t.workspace.invoices(2);
    const { meta } = await t.owner.console.call('record_archive', { object, ids });
    await t.agent.ok('record_create', { object, values: { number: 'INV-1' } });
    expect(await undo({ correlation_id: meta.correlation_id })).toMatchObject({
      undone: 1,
      left: [{ id: ids[0], reason: 'conflict', message: expect.stringContaining('must be unique') }],
    });
  });

  it('lets a member undo only their own work, within their permissions', async () => {
    const [id] = await t.workspace.invoices(1);
    const person = await member({ operations: ['read', 'create', 'update'] });
    const attempt = (correlation_id) => person.console.call('change_undo', { correlation_id });
    expect((await attempt(await update(id, { note: 'owner' }))).error).toBe('not_found');
    expect((await attempt(await update(id, { note: 'mine' }, person.agent))).data.undone).toBe(1);
    const { meta } = await person.agent.call('record_create', { object, values: { number: 'N' } });
    expect((await attempt(meta.correlation_id)).data).toMatchObject({ undone: 0, left: [{ reason: 'forbidden' }] });
    expect((await person.console.call('change_undo', { grant: id })).error).toBe('invalid');
  });
});
