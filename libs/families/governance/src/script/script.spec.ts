import { createServer } from 'node:http';
import { expect, it } from '@jest/globals';
import { Actor, eventually, McpClient } from '@remit/testing';
import { sharedServer } from '../../../../../test/shared-server.js';

const t = sharedServer();

const run = (script, caller = t.agent) => caller.ok('code_run', { script });

it('joins many calls into one answer over MCP, and audits each by itself', async () => {
  await t.workspace.invoices(250);
  const client = await McpClient.connect(t.agent, '2025');
  const script = `
    const pages = await Promise.all([1, 2, 3].map((page: number) => tools.record_search({ object: 'invoice', page, per_page: 100 })));
    console.log('pages:', pages.length);
    return { open: pages.flatMap(({ items }) => items).filter(({ values }) => values.status === 'open').length };`;
  expect(await run(script, client)).toEqual({
    result: { open: 125 },
    error: null,
    calls: 3,
    held: [],
    log: 'pages: 3\n',
  });
  expect((await t.agent.ok('event_search', { tool: 'record_search' })).total_count).toBe(3);
  await client.close();
});

it('loses no value that JSON lacks, and writes no null for NaN', async () => {
  const { result } = await run(`const by = Map.groupBy([1, 2, 3], (n) => n % 2);
    return { by, keys: by.keys(), once: new Set('aa'), large: 2n ** 60n };`);
  expect(result).toEqual({ by: { 1: [1, 3], 0: [2] }, keys: [1, 0], once: ['a'], large: '1152921504606846976' });
  expect((await run('return { pong: tools.server_ping() }')).error).toBe('pong is a promise. Await it.');
  const [id] = await t.workspace.invoices(1);
  const raise = `await tools.record_update({ object: 'invoice', id: '${id}', values: { amount: undefined * 2 } })`;
  expect(await run(raise)).toMatchObject({ error: expect.stringContaining('amount is NaN'), calls: 0 });
});

it('is undone as one', async () => {
  await t.workspace.invoices(1);
  const script = `for (const number of 'ab') await tools.record_create({ object: 'invoice', values: { number } })`;
  const { meta } = await t.agent.call('code_run', { script });
  const count = async () => (await t.agent.ok('record_search', { object: 'invoice' })).total_count;
  expect(await count()).toBe(3);
  await t.owner.console.ok('change_undo', { correlation_id: meta.correlation_id });
  expect(await count()).toBe(1);
});

it.each(['agent', 'console'])('holds an inner call at ask, when the %s runs it', async (caller) => {
  const [id] = await t.workspace.invoices(1);
  const { error, held } = await run(
    `await tools.record_archive({ object: 'invoice', ids: ['${id}'] })`,
    t.owner[caller],
  );
  expect(error).toBe(`record_archive is held for a person: ${held[0].url}`);
  const count = async () => (await t.agent.ok('record_search', { object: 'invoice' })).total_count;
  expect(await count()).toBe(1);
  await t.owner.console.ok('held_answer', { id: held[0].id, answer: 'allow' });
  await eventually(async () => (await count()) === 0);
});

it('has no more than its caller: no tool for people, none at deny, none out of scope, and no script', async () => {
  await t.workspace.setLevel('member_search', 'deny');
  const { token } = await t.owner.console.ok('grant_issue', { name: 'Narrow', families: ['governance', 'workspaces'] });
  const script = `return Promise.all([
    ['held_answer', {}], ['tool_call', { tool: 'grant_issue' }], ['member_search', {}], ['object_search', {}],
    ['code_run', { script: '' }], ['server_ping', { text: '\\0' }],
  ].map(([tool, params]) => call(tool, params).then(() => 'done', ({ code }) => code)))`;
  const refusals = ['unknown_tool', 'unknown_tool', 'unknown_tool', 'forbidden', 'invalid', 'invalid'];
  expect((await run(script, Actor.withToken(t.server.origin, token))).result).toEqual(refusals);
  expect((await run(script, t.owner.console)).result).toEqual(refusals.with(3, 'done'));
});

it('reaches no network and no file of the server', async () => {
  let asked = 0;
  const canary = createServer((_, response) => response.end(String(++asked)));
  await new Promise((resolve) => canary.listen(0, '127.0.0.1', resolve));
  const { result } = await run(`return [
    await fetch('http://127.0.0.1:${canary.address().port}').then(() => 'reached', () => 'no network'),
    await Bun.file('${t.server.dataDir}/postgres/PG_VERSION').exists()]`);
  canary.close();
  expect([...result, asked]).toEqual(['no network', false, 0]);
});

it.each([
  ['const a = 1;\nconst = 2;', /\(line 2\)$/],
  ['throw new Error("Out of stock.")', /^Out of stock\.$/],
  ['await tools.record_serch({})', /no tool "record_serch"/],
  ['tools.record_search({}); await new Promise(() => {})', /^record_search: .*object/],
  ['return "\\0"', /NUL/],
  ['process.exit(3)', /ended before it returned/],
  ['return "x".repeat(20e6)', /ended before it returned/],
])('says why %j failed', async (script, error) => {
  expect(await run(script)).toMatchObject({ result: null, error: expect.stringMatching(error) });
});

it('stops when it is cancelled, and is not run again after a crash', async () => {
  await t.workspace.invoices(1);
  const start = async (number) => {
    const script = `await tools.record_create({ object: 'invoice', values: { number: '${number}' } }); for (;;);`;
    void t.agent.call('code_run', { script }).catch(() => undefined);
    await eventually(async () => (await t.agent.ok('record_search', { object: 'invoice', keyword: number })).items[0]);
    return (await t.agent.ok('exec_search')).items[0].id;
  };
  const cancelled = await start('first');
  await t.agent.ok('exec_cancel', { id: cancelled });
  expect((await t.agent.call('exec_wait', { id: cancelled })).error).toBe('cancelled');

  const interrupted = await start('second');
  await t.server.halt('SIGKILL');
  await t.server.boot();
  expect((await t.agent.call('exec_wait', { id: interrupted })).error).toBe('outcome_unknown');
});
