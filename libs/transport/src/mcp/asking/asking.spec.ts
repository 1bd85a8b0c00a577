import { afterEach, describe, expect, it } from '@jest/globals';
import { ERAS, eventually, McpClient } from '@remit/testing';
import { sharedServer } from '../../../../../test/shared-server.js';

const t = sharedServer({ REMIT_WAIT_SECONDS: '2' });

const YES = { action: 'accept', content: { allow: true } };
const BOTH = { form: {}, url: {} };

const permitAsking = async () =>
  t.server.sql('UPDATE access_grant SET asks_in_client = true WHERE id = $1', [
    (await t.agent.ok('user_whoami')).grant.id,
  ]);
const archiving = async () => ({ object: 'invoice', ids: await t.workspace.invoices(1) });

describe.each(ERAS)('asking in a %s client', (era) => {
  let client, asked;
  async function connect(modes, respond) {
    asked = [];
    const elicitation = { modes, respond: async (params) => (asked.push(params), respond(params)) };
    return (client = await McpClient.connect(t.agent, era, { elicitation }));
  }
  afterEach(() => client.close());

  it("sends the page's URL, and returns the result once the person allows it there", async () => {
    await connect(BOTH, async ({ url }) => {
      await t.owner.console.ok('held_answer', { id: url.split('/').pop(), answer: 'allow' });
      return { action: 'accept' };
    });
    expect((await client.ok('record_archive', await archiving())).count).toBe(1);
    expect(asked).toMatchObject([{ mode: 'url', message: expect.stringContaining('archive 1 invoice record') }]);
  });

  it('takes no yes from a client whose person has not permitted that', async () => {
    const params = await archiving();
    await connect(BOTH, () => YES);
    expect((await client.call('record_archive', params)).status).toBe('held');
    await client.close();
    await connect({ form: {} }, () => YES);
    expect([(await client.call('record_archive', params)).status, asked]).toEqual(['held', []]);
  });

  it('asks yes or no with the diff where that is permitted, and audits the answer', async () => {
    await permitAsking();
    await connect(BOTH, () => YES);
    expect((await client.ok('record_archive', await archiving())).count).toBe(1);
    expect(asked[0].message).toMatch(/archive 1 invoice record.*\n- archive "INV-1" \(.*amount: "10.50"/);
    const { items } = await t.agent.ok('event_search', { keyword: 'in client' });
    expect(items).toMatchObject([{ authorized: 'confirmed', person: t.owner.email, client: 'Test agent' }]);
  });

  it.each([
    [{ action: 'accept', content: { allow: false } }, 'denied'],
    [{ action: 'decline' }, 'denied'],
    [{ action: 'cancel' }, 'held'],
  ])('reads %j as %s', async (response, outcome) => {
    await permitAsking();
    await connect({ form: {} }, () => response);
    const { error, status } = await client.call('record_archive', await archiving());
    expect(error ?? status).toBe(outcome);
  });

  it('never asks yes or no for a call that widens access, or once the workspace forbids it', async () => {
    await permitAsking();
    await connect(BOTH, async ({ mode }) => {
      if (mode === 'form')
        await t.server.sql(`UPDATE workspace SET policy = '{"askInClient": false}' WHERE slug = $1`, [
          t.workspace.slug,
        ]);
      return YES;
    });
    expect((await client.call('tool_level_set', { tool: '*', level: 'allow' })).status).toBe('held');
    expect((await client.call('record_archive', await archiving())).status).toBe('held');
    expect(asked.map(({ mode }) => mode)).toEqual(['url', 'form']);
  });
});

it('takes a requestState once, and only from the grant that got it', async () => {
  await permitAsking();
  const params = await archiving();
  const _meta = {
    'io.modelcontextprotocol/protocolVersion': '2026-07-28',
    'io.modelcontextprotocol/clientCapabilities': { elicitation: { form: {} } },
  };
  const headers = {
    accept: 'application/json, text/event-stream',
    'mcp-protocol-version': '2026-07-28',
    'mcp-method': 'tools/call',
    'mcp-name': 'record_archive',
  };
  const call = async (actor, more) => {
    const body = {
      jsonrpc: '2.0',
      id: 1,
      method: 'tools/call',
      params: { name: 'record_archive', arguments: params, _meta, ...more },
    };
    return (await actor.with(headers).fetch('/mcp', { method: 'POST', body: JSON.stringify(body) })).json();
  };
  const { requestState } = (await call(t.agent)).result;
  const respond = (actor, approval, state = requestState) =>
    call(actor, { requestState: state, inputResponses: { approval } });

  const other = await t.workspace.add('owner');
  expect((await respond(other.agent, YES)).error.code).toBe(-32602);
  expect((await respond(t.agent, YES, `${requestState}x`)).error.code).toBe(-32602);
  expect((await respond(t.agent, { action: 'cancel' })).result.structuredContent.status).toBe('held');
  expect((await respond(t.agent, YES)).error.code).toBe(-32602);
  await eventually(async () => (await t.owner.console.ok('held_search')).total_count === 1);
});
