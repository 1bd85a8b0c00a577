import { describe, expect, it } from '@jest/globals';
import { Actor } from '@remit/testing';
import { sharedServer } from '../../../../../test/shared-server.js';

const t = sharedServer();

const levelOf = async (tool) => (await t.owner.console.ok('tool_show', { tool })).level;

describe('levels', () => {
  it('lets the latest choice win, a prefix over the names under it too', async () => {
    await t.workspace.setLevel('record_show', 'ask');
    await t.workspace.setLevel('record_*', 'deny');
    await t.workspace.setLevel('record_search', 'allow');
    expect(await Promise.all(['record_show', 'record_search', 'record_archive'].map(levelOf))).toEqual([
      'deny',
      'allow',
      'deny',
    ]);
  });

  it('never frees the tools that must not be', async () => {
    for (const [tool, level] of [
      ['tool_level_set', 'allow'],
      ['held_answer', 'allow'],
      ['tool_call', 'deny'],
    ]) {
      expect((await t.owner.console.call('tool_level_set', { tool, level })).error).toBe('invalid');
    }
    await t.workspace.setLevel('*', 'allow');
    expect(await Promise.all(['tool_level_set', 'held_answer', 'record_archive'].map(levelOf))).toEqual([
      'ask',
      'none',
      'allow',
    ]);
    expect((await t.owner.console.call('tool_level_set', { tool: 'recrod_*', level: 'ask' })).error).toBe('not_found');
  });

  it("shows the approver each tool that an agent's request would move", async () => {
    const id = await t.agent.held('tool_level_set', { tool: 'record_*', level: 'allow' });
    const [{ diff, answerer }] = (await t.owner.console.ok('held_search', { id })).items;
    expect(diff[0].fields).toContainEqual({ name: 'record_archive', before: 'ask', after: 'allow' });
    expect([answerer, await levelOf('record_archive')]).toEqual(['owner', 'ask']);
    await t.workspace.allow(id);
    expect(await levelOf('record_archive')).toBe('allow');
  });
});

describe('tool_search', () => {
  it.each([
    ['record_show', 'record_show'],
    ['add a column to a table', 'object_dimension_add'],
    ['delete rows', 'record_archive'],
    ['list the members', 'member_search'],
    ['search the audit log', 'event_search'],
  ])('finds %s', async (keyword, name) => {
    expect((await t.agent.ok('tool_search', { keyword })).items[0].name).toBe(name);
  });

  it('leaves out what is denied, for people only, or beyond the scope', async () => {
    await t.workspace.setLevel('record_show', 'deny');
    const { token } = await t.owner.console.ok('grant_issue', {
      name: 'Narrow',
      effect: 'read',
      families: ['objects'],
    });
    const narrow = Actor.withToken(t.server.origin, token);
    const names = (await narrow.ok('tool_search', { per_page: 100 })).items.map(({ name }) => name);
    expect(names).toEqual(expect.arrayContaining(['record_search', 'tool_call', 'user_whoami']));
    for (const name of ['record_show', 'held_answer', 'record_create', 'member_search'])
      expect(names).not.toContain(name);
    expect((await narrow.call('tool_call', { tool: 'member_search' })).message).toContain('family workspaces');
  });
});

describe('tool_call', () => {
  it("has its target's level, options and audit row", async () => {
    const ids = await t.workspace.invoices(1);
    const target = { tool: 'record_archive', params: { object: 'invoice', ids } };
    expect((await t.agent.ok('tool_call', { ...target, dry_run: true })).change_count).toBe(1);
    const { status, meta } = await t.agent.call('tool_call', target);
    const rows = (await t.agent.ok('event_search', { correlation_id: meta.correlation_id })).items;
    expect([status, rows.map(({ tool }) => tool)]).toEqual(['held', ['record_archive']]);
    expect((await t.agent.call('tool_call', { tool: 'tool_call', params: target })).error).toBe('invalid');
  });
});

describe('event_search', () => {
  it('shows members their own calls, and auditors all', async () => {
    const member = await t.workspace.add('member');
    await Promise.all([member.agent.ok('server_ping'), t.agent.ok('server_ping')]);
    const pingers = async (more) =>
      (await member.agent.ok('event_search', { tool: 'server_ping', ...more })).items.map(({ person }) => person);
    expect([await pingers(), await pingers({ person: t.owner.email })]).toEqual([[member.email], []]);
    await t.owner.console.ok('member_role_set', { member: member.email, auditor: true });
    expect(await pingers({ person: t.owner.email.toUpperCase() })).toEqual([t.owner.email]);
    expect(await pingers({ until: '2020-01-01T00:00:00Z' })).toEqual([]);
  });

  it('is a feed that misses nothing and repeats nothing while calls commit out of order', async () => {
    await t.workspace.invoices(0);
    const rows = (call, count) => Array.from({ length: count }, (_, n) => ({ number: `${call}-${n}` }));
    let made;
    const calls = Array.from({ length: 60 }, (_, n) =>
      t.agent.call('record_bulk_insert', { object: 'invoice', rows: rows(n, n % 7 === 0 ? 500 : 1) }),
    );
    void Promise.all(calls).then((answers) => (made = answers.map(({ meta }) => meta.correlation_id)));
    const seen = [];
    for (let cursor = 'start', idle = 0; idle < 3;) {
      const ended = made !== undefined;
      const page = await t.agent.ok('event_search', { tool: 'record_bulk_insert', cursor, per_page: 7 });
      seen.push(...page.items.map(({ correlation_id }) => correlation_id));
      cursor = page.next_cursor;
      if (ended && page.items.length === 0) idle++;
    }
    expect(seen.slice(1).sort()).toEqual(made.sort());
  });
});
