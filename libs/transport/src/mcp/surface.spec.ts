import { setTimeout as sleep } from 'node:timers/promises';
import { afterEach, describe, expect, it } from '@jest/globals';
import { ERAS, eventually, McpClient, PRODUCT, TestWorkspace } from '@remit/testing';
import { sharedServer } from '../../../../test/shared-server.js';

const t = sharedServer({ REMIT_WAIT_SECONDS: '5', FIXTURE_TOOLS: '1' });

let clients = [];
afterEach(async () => {
  await Promise.all(clients.map((client) => client.close()));
  clients = [];
});

describe.each(ERAS)('MCP %s', (era) => {
  async function connect(options, actor = t.agent) {
    clients.push(await McpClient.connect(actor, era, options));
    return clients.at(-1);
  }
  const touch = (id, agent = t.agent) =>
    agent.ok('record_update', { object: 'invoice', id, values: { note: String(Math.random()) } });

  it('lists a small core, or some families, and keeps the rest within reach', async () => {
    const core = await connect({ path: '/mcp?tools=core' });
    const { tools } = await core.sdk.listTools();
    expect([tools.length <= 25, JSON.stringify({ tools }).length < 15_000]).toEqual([true, true]);
    expect(tools.map(({ name }) => name)).toEqual(
      expect.arrayContaining(['tool_search', 'tool_call', 'exec_wait', 'proposal_create']),
    );
    expect((await core.ok('tool_call', { tool: 'member_search' })).total_count).toBe(1);

    const names = await (await connect({ path: '/mcp?tools=workspaces' })).toolNames();
    expect(['member_search', 'tool_call', 'record_search'].map((name) => names.includes(name))).toEqual([
      true,
      true,
      false,
    ]);
    await expect(connect({ path: '/mcp?tools=object' })).rejects.toThrow();
  });

  it('reads resources as their tools, with the same permissions and audit', async () => {
    const [id] = await t.workspace.invoices(1);
    const { meta } = await t.agent.call('record_update', { object: 'invoice', id, values: { status: 'paid' } });
    const client = await connect();
    const uri = `remit://records/invoice/${id}`;
    expect(await client.read(uri)).toMatchObject({ version: 2, values: { status: 'paid' } });
    expect(JSON.stringify(await client.read(`${uri}/versions/1`))).toContain('"open"');
    expect(await client.read(`remit://events/${meta.correlation_id}`)).toMatchObject({
      items: [{ tool: 'record_update' }],
    });
    expect((await t.agent.ok('event_search', { tool: 'record_show' })).total_count).toBe(1);

    const outsider = await connect({}, (await t.workspace.add('member')).agent);
    for (const closed of [uri, `${uri}/versions/1`, `remit://events/${meta.correlation_id}`, 'remit://nothing']) {
      await expect(outsider.read(closed)).rejects.toThrow(/There is no/);
    }
    await t.workspace.setLevel('record_show', 'deny');
    await expect(client.read(uri)).rejects.toThrow();
    const { resourceTemplates } = await client.sdk.listResourceTemplates({}, { cacheMode: 'refresh' });
    expect(resourceTemplates.map(({ name }) => name)).not.toContain('record');
  });

  it('tells a subscriber of changes for as long as they may read the record, and nobody else', async () => {
    const [id, other] = await t.workspace.invoices(2);
    const uri = `remit://records/invoice/${id}`;
    const builder = await t.workspace.add('builder');
    const [demoted, owner] = [await connect({}, builder.agent), await connect()];
    const stranger = await connect({}, (await TestWorkspace.create(t.server)).owner.agent);
    await Promise.all([demoted.sdk.watch(uri), owner.sdk.watch(uri), stranger.sdk.watch(uri).catch(() => undefined)]);

    await Promise.all([touch(other), touch(id)]);
    await eventually(() => demoted.updates.length + owner.updates.length === 2);
    await t.owner.console.ok('member_role_set', { member: builder.email, role: 'viewer' });
    await t.owner.console.ok('record_archive', { object: 'invoice', ids: [id] });
    await eventually(() => owner.updates.length === 2);
    await sleep(700);
    expect([owner.updates, demoted.updates, stranger.updates]).toEqual([[uri, uri], [uri], []]);
  });

  it("reports an exec's progress, and offers its status as a resource", async () => {
    const client = await connect();
    const call = { name: 'fixture_append', arguments: { file: `${t.server.dataDir}/progress.txt`, ms: 500 } };
    const progress = [];
    const options = { onprogress: (update) => progress.push(update.progress) };
    await (era === '2025' ? client.sdk.callTool(call, undefined, options) : client.sdk.callTool(call, options));
    expect(progress).toContain(50);
    const [{ id }] = (await client.ok('exec_search')).items;
    expect(await client.read(`remit://execs/${id}`)).toMatchObject({ id, state: 'done' });
  });

  it('offers prompts that name only tools that exist, to those who can follow them', async () => {
    const client = await connect();
    const { prompts } = await client.sdk.listPrompts();
    expect(prompts.map(({ name }) => name)).toEqual([
      'review_proposal',
      'explore_workspace',
      'explain_change',
      'build_app',
    ]);
    const known = JSON.stringify(await client.sdk.listTools());
    for (const { name, arguments: wanted } of prompts) {
      const { messages } = await client.sdk.getPrompt({
        name,
        arguments: Object.fromEntries(wanted.map((one) => [one.name, 'x'])),
      });
      for (const word of messages[0].content.text.match(/\b[a-z]+(_[a-z]+)+/g)) expect(known).toContain(`"${word}"`);
    }
    await expect(client.sdk.getPrompt({ name: 'build_app' })).rejects.toThrow('needs the argument purpose');
    const viewer = await connect({}, (await t.workspace.add('viewer')).agent);
    expect((await viewer.sdk.listPrompts()).prompts.map(({ name }) => name)).not.toContain('build_app');
  });

  it('serves a development workspace on stdio, governed like any client, and refuses another', async () => {
    const stdioFor = ({ slug, owner }) => ({
      stdio: {
        command: process.execPath,
        args: [PRODUCT, 'stdio', slug, '--as', owner.email],
        env: t.server.env,
        stderr: 'ignore',
      },
    });
    await expect(connect(stdioFor(t.workspace))).rejects.toThrow();

    const workspace = await TestWorkspace.create(t.server, '--development');
    const [id] = await workspace.invoices(1);
    const respond = async ({ url }) => {
      await workspace.owner.console.ok('held_answer', { id: url.split('/').pop(), answer: 'allow' });
      return { action: 'accept' };
    };
    const client = await connect({ ...stdioFor(workspace), elicitation: { modes: { url: {} }, respond } });
    await client.sdk.watch(`remit://records/invoice/${id}`);
    expect((await client.ok('record_archive', { object: 'invoice', ids: [id] })).count).toBe(1);
    await workspace.setLevel('record_show', 'ask');
    await eventually(() => client.listChanges.length > 0);
    await workspace.setLevel('record_show', 'allow');
    // The server keeps the apps, although this process is the first to use one.
    await client.ok('app_create', { name: 'desk' });
    for (const caller of [client, workspace.owner.agent])
      expect((await caller.ok('app_fetch', { app: 'desk', path: '/' })).status).toBe(200);

    await workspace.owner.console.ok('grant_revoke', { grant: (await client.ok('user_whoami')).grant.id });
    await expect(client.call('server_ping')).rejects.toThrow('revoked');
  });
});

it('has a public summary that names no tool and no workspace', async () => {
  const text = await (await fetch(`${t.server.origin}/mcp.md`)).text();
  expect(text).toContain(`${t.server.origin}/mcp`);
  expect(text).not.toMatch(/[a-z]+_[a-z]+|development/);
});
