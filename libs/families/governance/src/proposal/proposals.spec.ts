import { beforeEach, describe, expect, it } from '@jest/globals';
import { Actor, eventually, Mailbox, McpClient, ERAS, TestServer, TestWorkspace } from '@remit/testing';
import { sharedServer } from '../../../../../test/shared-server.js';

const t = sharedServer({ FIXTURE_TOOLS: '1', REMIT_WAIT_SECONDS: '3' });

let steward, ids;
beforeEach(async () => {
  ids = await t.workspace.invoices(3);
  steward = await t.workspace.add('builder', undefined, '--steward');
});

const edit = (id, values) => ({ tool: 'record_update', params: { object: 'invoice', id, values } });
const propose = (calls, extra, by = t.agent) => by.ok('proposal_create', { calls, reason: 'Because.', ...extra });
const tryPropose = (calls, extra, by = t.agent) => by.call('proposal_create', { calls, reason: 'Because.', ...extra });
const approve = (id, by = steward) => by.console.ok('proposal_answer', { id, answer: 'approve' });
const noteOf = async (id) => (await t.agent.ok('record_show', { object: 'invoice', id })).values.note;
const grant = async (scope) =>
  Actor.withToken(t.server.origin, (await t.owner.console.ok('grant_issue', { name: 'Narrow', ...scope })).token);

async function stewarded(name, where = {}) {
  const people = [await t.workspace.add('builder'), await t.workspace.add('viewer')];
  await t.workspace.group(name, ...people);
  await t.owner.console.ok('tool_rule_set', { object: 'invoice', where, stewards: name });
  return people;
}

describe('a proposal', () => {
  it('changes nothing until it is approved, then applies once under concurrent calls', async () => {
    const client = await McpClient.connect(t.agent, ERAS[0]);
    const { id, diff, summary } = await propose([edit(ids[0], { note: 'new' })], {}, client);
    expect([summary, diff[0].fields]).toEqual([
      'change 1 invoice record',
      [{ name: 'note', before: null, after: 'new' }],
    ]);
    expect((await t.agent.call('proposal_execute', { id })).error).toBe('forbidden');
    const waiting = client.ok('proposal_wait', { id });
    await approve(id);
    expect(await waiting).toMatchObject({ status: 'approved', decisions: [{ person: steward.email }] });
    await client.close();
    expect(await noteOf(ids[0])).toBe(null);

    const answers = await Promise.all([1, 2, 3].map(() => t.agent.call('proposal_execute', { id })));
    expect(answers.map(({ status, error }) => status ?? error).sort()).toEqual(['done', 'stale', 'stale']);
    const { data, meta } = answers.find(({ status }) => status);
    expect(data).toMatchObject({ status: 'applied', results: [{ data: { version: 2 } }] });
    expect((await t.agent.ok('event_search', { correlation_id: meta.correlation_id })).items).toMatchObject([
      { tool: 'proposal_execute', approval: id, affected: 0 },
      { tool: 'record_update', authorized: 'approved', approval: id, affected: 1, object: 'invoice' },
    ]);
  });

  it('is joined by a repeat while it waits and its diff holds', async () => {
    const calls = [
      { tool: 'record_create', params: { object: 'invoice', values: { number: 'New' } } },
      edit(ids[0], { note: 'new' }),
    ];
    const [{ id }, ...repeats] = await Promise.all([1, 2, 3].map(() => propose(calls)));
    expect(repeats).toMatchObject([{ id }, { id }]);
    expect((await propose(calls, { reason: 'Once more.' })).id).not.toBe(id);
    await t.agent.ok('record_update', edit(ids[0], { note: 'changed' }).params);
    expect((await propose(calls)).id).not.toBe(id);
    const again = await t.agent.ok('proposal_create', { replaces: id });
    expect((await t.agent.ok('proposal_create', { replaces: id })).id).toBe(again.id);
  });

  it('lets later calls use what earlier ones made, even an object', async () => {
    const dimensions = [
      { name: 'name', type: 'text' },
      { name: 'parent', type: 'reference', target: 'supplier' },
    ];
    const { id, diff } = await propose([
      { tool: 'object_create', params: { name: 'supplier', dimensions } },
      { tool: 'record_create', params: { object: 'supplier', values: { name: 'A' } } },
      { tool: 'record_create', params: { object: 'supplier', values: { name: '$1.id', parent: { $ref: '1.id' } } } },
    ]);
    expect((await t.agent.call('object_show', { object: 'supplier' })).error).toBe('not_found');
    expect((await steward.console.ok('proposal_show', { id })).diff[1].fields).toMatchObject([{ after: 'A' }]);
    await approve(id);
    await steward.console.ok('proposal_execute', { id });
    const { values } = await t.agent.ok('record_show', { object: 'supplier', id: diff[2].id });
    expect(values).toEqual({ name: '$1.id', parent: diff[1].id });
    expect(await tryPropose([edit(ids[0], {}), edit({ $ref: '5.id' }, {})])).toMatchObject({
      error: 'invalid',
      message: expect.stringContaining('calls[1]'),
    });
  });

  it('marks rivals, goes stale as a whole, and is made again in one step', async () => {
    const first = await propose([edit(ids[0], { note: 'first' })]);
    const second = await propose([edit(ids[1], { note: 'other' }), edit(ids[0], { note: 'second' })]);
    const { items } = await steward.agent.ok('proposal_search', { waiting_for_me: true });
    expect(items.map(({ conflicts }) => conflicts)).toEqual([[second.id], [first.id]]);
    await steward.console.ok('proposal_answer', { ids: [first.id, second.id], answer: 'approve' });
    await t.agent.ok('proposal_execute', { id: first.id });
    expect((await t.agent.ok('proposal_show', { id: second.id })).stale).toBe(true);
    expect([(await t.agent.call('proposal_execute', { id: second.id })).error, await noteOf(ids[1])]).toEqual([
      'stale',
      null,
    ]);

    const again = await t.agent.ok('proposal_create', { replaces: second.id });
    expect(again).toMatchObject({ status: 'waiting', reason: 'Because.', stale: false, change_count: 2 });
    expect(await t.agent.ok('proposal_show', { id: second.id })).toMatchObject({
      status: 'withdrawn',
      replaced_by: again.id,
    });
  });

  it('is answered only by a steward who did not propose it, and a batch is all or none', async () => {
    const own = await propose([edit(ids[0], { note: 'a' })], {}, steward.agent);
    const { id } = await propose([edit(ids[1], { note: 'b' })]);
    const answer = async (by, params) => (await by.call('proposal_answer', { answer: 'approve', ...params })).error;
    expect(await answer(steward.console, { ids: [id, own.id] })).toBe('forbidden');
    expect(await answer(steward.agent, { id })).toBe('unknown_tool');
    expect(await answer(t.owner.console, { id: own.id })).toBe('forbidden');
    expect(await answer((await t.workspace.add('builder')).console, { id })).toBe('not_found');
    await steward.console.ok('proposal_answer', { id, answer: 'request_changes', reason: 'Say more.' });
    expect(await t.agent.ok('proposal_wait', { id })).toMatchObject({
      status: 'changes_requested',
      decisions: [{ reason: 'Say more.' }],
    });
    expect((await t.agent.call('proposal_execute', { id })).error).toBe('denied');
  });

  it('is not answered by the person responsible for the service account that made it', async () => {
    const account = { name: 'nightly', role: 'builder', responsible: steward.email };
    await t.owner.console.ok('service_account_create', account);
    const { id } = await propose([edit(ids[0], { note: 'a' })], {}, await grant({ service_account: 'nightly' }));
    expect((await steward.console.ok('proposal_search', { waiting_for_me: true })).items).toEqual([]);
    expect((await steward.console.call('proposal_answer', { id, answer: 'approve' })).error).toBe('forbidden');
    await approve(id, await t.workspace.add('builder', undefined, '--steward'));
  });

  it.each([
    ['level', () => t.workspace.setLevel('record_update', 'ask')],
    ['rule', () => t.owner.console.ok('tool_rule_set', { object: 'invoice', where: {}, level: 'ask' })],
  ])('answers a %s at ask only by the word of a steward who sees the change', async (_, ask) => {
    const outsider = await t.workspace.add('viewer', undefined, '--steward');
    const earlier = await propose([edit(ids[0], { note: 'a' })]);
    await approve(earlier.id, outsider);
    await ask();
    expect((await t.agent.call('proposal_execute', { id: earlier.id })).error).toBe('stale');

    const { id } = await t.agent.ok('proposal_create', { replaces: earlier.id });
    expect((await outsider.console.call('proposal_answer', { id, answer: 'approve' })).error).toBe('forbidden');
    await approve(id);
    await t.agent.ok('proposal_execute', { id });
    expect(await noteOf(ids[0])).toBe('a');
  });

  it('cannot be applied once withdrawn or expired', async () => {
    const [a, b] = [await propose([edit(ids[0], { note: 'a' })]), await propose([edit(ids[1], { note: 'b' })])];
    await steward.console.ok('proposal_answer', { ids: [a.id, b.id], answer: 'approve' });
    expect((await steward.agent.call('proposal_withdraw', { id: a.id })).error).toBe('forbidden');
    await t.agent.ok('proposal_withdraw', { id: a.id });
    await t.server.sql('UPDATE approval SET expires_at = now() WHERE id = $1', [b.id]);
    expect((await t.agent.call('proposal_execute', { id: a.id })).error).toBe('cancelled');
    expect((await t.agent.call('proposal_execute', { id: b.id })).error).toBe('expired');
  });

  it('applies on approval for a grant that may only propose, also outside Remit', async () => {
    const proposer = await grant({ effect: 'propose' });
    const outside = { tool: 'fixture_append', params: { file: `${t.server.dataDir}/proposed.txt` } };
    expect((await tryPropose([edit(ids[0], {}), outside])).message).toContain('only call');
    const { id } = await propose([outside], { apply_on_approval: true }, proposer);
    await approve(id);
    const { status, results } = await proposer.ok('proposal_wait', { id });
    expect(status).toBe('applied');
    await eventually(async () => (await proposer.ok('exec_search', { id: results[0].exec })).items[0].state === 'done');
  });

  it('is no way around a level, a scope or an owner', async () => {
    await t.workspace.setLevel('workspace_set', 'deny');
    for (const [tool, params, error] of [
      ['workspace_set', { name: 'x' }, 'unknown_tool'],
      ['grant_issue', { name: 'x' }, 'unknown_tool'],
      ['tool_level_set', { tool: '*', level: 'allow' }, 'forbidden'],
      ['tool_call', { tool: 'workspace_set', params: { name: 'x' } }, 'invalid'],
      ['proposal_execute', { id: ids[0] }, 'invalid'],
    ]) {
      expect([tool, (await tryPropose([{ tool, params }])).error]).toEqual([tool, error]);
    }
    const calls = [edit(ids[0], { note: 'a' })];
    expect((await tryPropose(calls, {}, await grant({ families: ['governance'] }))).error).toBe('forbidden');
    await t.workspace.setLevel('proposal_execute', 'deny');
    expect((await tryPropose(calls, { apply_on_approval: true })).error).toBe('forbidden');
  });

  it("checks the proposer's authority again when it applies", async () => {
    const proposer = await t.workspace.add('builder');
    const { id } = await propose([edit(ids[0], { note: 'a' })], {}, proposer.agent);
    await approve(id);
    await t.workspace.setLevel('record_update', 'deny');
    expect((await steward.console.call('proposal_execute', { id })).error).toBe('unknown_tool');
    await t.workspace.setLevel('record_update', 'allow');
    await t.owner.console.ok('member_role_set', { member: proposer.email, role: 'viewer' });
    expect([(await steward.console.call('proposal_execute', { id })).error, await noteOf(ids[0])]).toEqual([
      'forbidden',
      null,
    ]);
  });

  it('keeps its result from a proposer who no longer reaches the object', async () => {
    const { agent, email } = await t.workspace.add('builder');
    const { id } = await propose([edit(ids[0], { note: 'a' })], { apply_on_approval: true }, agent);
    await approve(id);
    await eventually(async () => (await agent.call('exec_wait', { id })).data?.values.note === 'a');
    await t.owner.console.ok('member_role_set', { member: email, role: 'member' });
    expect((await agent.call('exec_wait', { id })).error).toBe('not_found');
  });

  it('shows a steward no value that is closed to them', async () => {
    const outsider = await t.workspace.add('viewer', undefined, '--steward');
    const { id } = await propose([edit(ids[0], { note: 'confidential' })]);
    await approve(id, outsider);
    const applied = await outsider.console.ok('proposal_execute', { id });
    expect(applied.change_count).toBe(1);
    expect(JSON.stringify([applied, await outsider.agent.ok('proposal_show', { id })])).not.toMatch(
      /confidential|INV-1/,
    );
  });

  it('tells only its proposer which value made it stale', async () => {
    const outsider = await t.workspace.add('viewer', undefined, '--steward');
    const { id } = await propose([edit(ids[0], { number: 'confidential' })]);
    await approve(id, outsider);
    await t.agent.ok('record_update', edit(ids[1], { number: 'confidential' }).params);
    expect((await t.agent.call('proposal_execute', { id })).message).toContain('confidential');
    expect(await outsider.console.call('proposal_execute', { id })).toMatchObject({
      error: 'stale',
      message: expect.not.stringContaining('confidential'),
    });
  });

  it('is undone through a second proposal', async () => {
    const [finance] = await stewarded('Finance');
    const apply = async (call) => {
      const { id } = await propose([call]);
      await approve(id, finance);
      return (await t.agent.ok('proposal_execute', { id })).applied_by_call;
    };
    const correlation_id = await apply(edit(ids[0], { note: 'wrong' }));
    expect((await t.agent.call('change_undo', { correlation_id })).error).toBe('proposal_required');
    await apply({ tool: 'change_undo', params: { correlation_id } });
    expect(await noteOf(ids[0])).toBe(null);
  });

  it('shows 20,000 changes, and is bound to those past them too', async () => {
    const batch = (prefix) => ({
      tool: 'record_bulk_insert',
      params: { object: 'invoice', rows: Array.from({ length: 10_000 }, (_, n) => ({ number: `${prefix}${n}` })) },
    });
    const made = await propose([batch('A'), batch('B'), edit(ids[0], { note: 'last' })]);
    expect(made).toMatchObject({
      summary: 'create 20,000 invoice records and change 1 invoice record',
      change_count: 20_001,
      diff_pages: 400,
    });
    await approve(made.id);
    await t.agent.ok('record_update', edit(ids[0], { note: 'moved' }).params);
    expect((await t.agent.call('proposal_execute', { id: made.id })).error).toBe('stale');
  }, 60_000);
});

describe('stewarded data', () => {
  it("refuses an agent's write, even one that would be held, and still dry-runs it", async () => {
    await stewarded('Finance');
    const { params } = edit(ids[0], { note: 'a' });
    expect((await t.agent.call('record_update', params)).error).toBe('proposal_required');
    expect((await t.agent.call('record_archive', { object: 'invoice', ids })).error).toBe('proposal_required');
    expect([
      (await t.agent.ok('record_update', { ...params, dry_run: true })).change_count,
      await noteOf(ids[0]),
    ]).toEqual([1, null]);
  });

  it("files a person's edit as a proposal, which needs one approval from each group", async () => {
    const [[finance], [, legal]] = [
      await stewarded('Finance'),
      await stewarded('Legal', { note: { contains: 'claim' } }),
    ];
    const params = { ...edit(ids[0], { note: 'A Claim' }).params, idempotency_key: 'k' };
    const { held } = await t.owner.console.call('record_update', params);
    expect(held.url).toBe(`${t.server.origin}/proposals/${held.id}`);
    expect(await t.owner.console.held('record_update', params)).toBe(held.id);
    expect((await steward.console.call('proposal_answer', { id: held.id, answer: 'approve' })).error).toBe('not_found');

    await approve(held.id, finance);
    expect(await finance.console.ok('proposal_show', { id: held.id })).toMatchObject({
      status: 'waiting',
      waiting_for: ['Legal'],
      waiting_for_me: false,
    });
    expect(await noteOf(ids[0])).toBe(null);
    await approve(held.id, legal);
    expect((await t.owner.console.ok('proposal_wait', { id: held.id })).status).toBe('applied');
    expect(await noteOf(ids[0])).toBe('A Claim');
  });

  it('takes no call that was allowed, or approved by others, before it had stewards', async () => {
    const held = await t.agent.held('record_archive', { object: 'invoice', ids: [ids[1]] });
    const { id } = await propose([edit(ids[0], { note: 'a' })]);
    await approve(id);
    await stewarded('Finance');
    expect((await t.workspace.allow(held)).error).toBe('proposal_required');
    expect((await t.agent.call('proposal_execute', { id })).error).toBe('stale');
  });
});

describe('the digest', () => {
  it('reaches each steward once, and not the proposer', async () => {
    const mailbox = await Mailbox.open();
    const server = await TestServer.start({ env: { SMTP_URL: mailbox.url } });
    try {
      const workspace = await TestWorkspace.create(server);
      const [record] = await workspace.invoices(1);
      const [proposer, other] = [
        await workspace.add('builder', undefined, '--steward'),
        await workspace.add('viewer', undefined, '--steward'),
      ];
      const { url } = await propose([edit(record, { note: 'a' })], {}, proposer.agent);
      await server.sql(`UPDATE approval SET created_at = now() - interval '1 hour'`);
      for (const start of [1, 2]) {
        await server.halt();
        await server.boot();
        if (start === 1) expect((await mailbox.latestTo(other.email)).text).toContain(url);
      }
      await server.halt();
      expect(mailbox.received.filter(({ subject }) => subject.includes('proposal')).map(({ to }) => to)).toEqual([
        other.email,
      ]);
    } finally {
      await server.stop();
      await mailbox.close();
    }
  }, 90_000);
});
