import { hash } from 'node:crypto';
import { describe, expect, it } from '@jest/globals';
import { Actor, ERAS, eventually, McpClient, TestWorkspace } from '@remit/testing';
import {
  connect,
  dead,
  drop,
  inTurn,
  levelOf,
  other,
  refund,
  SECRET,
  service,
  setUp,
  shop,
  status,
  t,
} from '../../../../test/shop.js';

describe('operations as tools', () => {
  it('are at deny until exposed, whatever was chosen before, and are seen only by who may expose them', async () => {
    await t.workspace.setLevel('*', 'allow');
    const builder = await t.workspace.add('builder');
    expect(await connect({}, null)).toMatchObject({ operation_count: 2 });
    const found = async (actor) =>
      (await actor.ok('tool_search', { connection: 'shop' })).items.map(({ name, level }) => `${name} ${level}`);
    expect([await found(t.agent), await found(builder.agent)]).toEqual([
      ['shop_list_items deny', 'shop_create_refund deny'],
      [],
    ]);
    expect((await t.agent.call('shop_list_items')).error).toBe('unknown_tool');
    expect((await builder.agent.call('tool_show', { tool: 'shop_list_items' })).error).toBe('unknown_tool');

    await t.workspace.setLevel('shop_*', 'ask');
    await t.workspace.allow(
      await t.agent.held('tool_level_set', { tool: '*', connection: 'shop', effect: 'read', level: 'allow' }),
    );
    expect(await found(builder.agent)).toEqual(['shop_list_items allow', 'shop_create_refund ask']);
    expect(service.requests).toEqual([]);
    const stranger = await TestWorkspace.create(t.server);
    expect((await stranger.owner.console.call('shop_list_items')).error).toBe('unknown_tool');
  });

  it.each(ERAS)('are listed and called over MCP %s, also when a reply breaks its own schema', async (era) => {
    await connect();
    service.answer = () => ({ id: 7 });
    const client = await McpClient.connect(t.agent, era);
    expect(await client.toolNames()).toContain('shop_create_refund');
    expect(await client.ok('shop_list_items')).toEqual({ status: 200, body: { id: 7 } });
    expect((await client.call('tool_call', { tool: 'shop_create_refund', params: { amount: 5 } })).meta.tool).toBe(
      'shop_create_refund',
    );
    await client.close();
  });

  it('are closed to members until a group is let in, to viewers always, and to a grant that only reads', async () => {
    const [member, viewer] = [await t.workspace.add('member'), await t.workspace.add('viewer')];
    await t.workspace.group('Sales', member, viewer);
    await connect();
    expect((await member.agent.call('shop_list_items')).error).toBe('forbidden');
    expect((await member.agent.call('connection_show', { connection: 'shop' })).error).toBe('not_found');
    await t.owner.console.ok('connection_set', { name: 'shop', kind: 'openapi', groups: ['sales'] });
    expect((await member.agent.call('shop_list_items')).status).toBe('done');
    expect((await viewer.agent.call('shop_list_items')).error).toBe('forbidden');
    const { token } = await t.owner.console.ok('grant_issue', { name: 'Reader', effect: 'read' });
    expect((await Actor.withToken(t.server.origin, token).call('shop_create_refund')).error).toBe('forbidden');
  });

  it('show the approver the exact request, send it once, and leave no value in the audit trail', async () => {
    await connect({ kind: 'stripe', auth: { type: 'bearer' } }, 'ask');
    const params = { amount: 987654321, idempotency_key: 'once' };
    const id = await t.agent.held('shop_create_refund', params);
    const [{ diff }] = (await t.owner.console.ok('held_search', { id })).items;
    const seen = Object.fromEntries(diff[0].fields.map(({ name, after }) => [name, after]));
    expect(service.requests).toEqual([]);
    const { meta } = await t.workspace.allow(id);
    expect((await t.agent.call('shop_create_refund', params)).status).toBe('done');
    expect(service.requests).toMatchObject([{ ...seen, url: seen.url.replace(service.origin, '') }]);
    expect(seen).toMatchObject({ body: '{"amount":987654321}', headers: { 'idempotency-key': expect.any(String) } });
    const { items } = await t.agent.ok('event_search', { correlation_id: meta.correlation_id });
    expect(items).toContainEqual(
      expect.objectContaining({ tool: 'shop_create_refund', outcome: 'done', effect: 'execute' }),
    );
    expect(JSON.stringify([items, seen])).not.toMatch(/canary|987654321.*"tool"/);

    const read = await t.agent.held('shop_list_items', { starting_after: 'a b' });
    expect(JSON.stringify(await t.owner.console.ok('held_search', { id: read }))).toContain(
      '/items?starting_after=a%20b',
    );
    expect((await t.workspace.allow(read)).data.status).toBe(200);
  });

  it('obey rules on their arguments, and go to stewards as proposals', async () => {
    const steward = await t.workspace.add('member', undefined, '--steward');
    await t.workspace.group('Finance', steward);
    await connect();
    await t.owner.console.ok('tool_rule_set', {
      tool: 'shop_create_refund',
      where: { amount: { gt: 500 } },
      stewards: 'Finance',
    });
    await t.agent.ok('shop_create_refund', { amount: 500 });
    for (const amount of [501, '501', '5e3', '9007199254740993']) {
      expect((await t.agent.call('shop_create_refund', { amount })).error).toBe('proposal_required');
    }
    const calls = [{ tool: 'shop_create_refund', params: { amount: 900 } }];
    const { id } = await t.agent.ok('proposal_create', { calls, reason: 'Damaged' });
    await steward.console.ok('proposal_answer', { id, answer: 'approve' });
    await t.agent.ok('proposal_execute', { id });
    await eventually(() => service.requests.length === 2);
    expect(service.requests.map(({ body }) => body)).toEqual(['{"amount":500}', '{"amount":900}']);
  });

  it('work at once on another replica', async () => {
    const replica = await t.server.replica();
    const there = new Actor(replica.origin, t.agent.headers);
    try {
      expect((await there.call('shop_list_items')).error).toBe('unknown_tool');
      await connect({ auth: { type: 'bearer' } });
      await there.ok('shop_list_items');
      expect(service.last.headers.authorization).toBe(`Bearer ${SECRET}`);
      await t.owner.console.ok('connection_archive', { connection: 'shop' });
      expect((await there.call('shop_list_items')).error).toBe('unknown_tool');
    } finally {
      await replica.stop();
    }
  });

  it('go out of use with their connection, and come back at deny', async () => {
    await connect({ auth: { type: 'bearer' } });
    await t.workspace.allow(await t.agent.held('connection_archive', { connection: 'shop' }));
    expect((await t.agent.call('shop_list_items')).error).toBe('unknown_tool');
    const kept = 'SELECT FROM secret s JOIN workspace w ON w.id = workspace_id WHERE slug = $1 AND sealed IS NOT NULL';
    expect(await t.server.sql(kept, [t.workspace.slug])).toEqual([]);
    const { items } = await t.agent.ok('version_search', { uri: 'remit://connections/shop' });
    expect(items.map(({ action }) => action)).toEqual(['archive', 'create']);
    await connect({}, null);
    expect(await levelOf('shop_list_items')).toBe('deny');
  });
});

describe('tool_search', () => {
  it('finds operations by everyday words, in any order and number', async () => {
    const each = (...methods) => Object.fromEntries(methods.map((method) => [method, {}]));
    const paths = {
      ...{ '/customers': each('get', 'post'), '/customers/{id}': each('get', 'patch', 'delete') },
      ...{ '/customers/{id}/addresses': each('get'), '/companies': each('get') },
      '/blobs': { post: { operationId: 'op17', summary: 'Upload a file' }, get: { operationId: 'fileUploadSessions' } },
    };
    await connect({ spec: shop(paths) });
    for (const [keyword, name] of Object.entries({
      'list customers': 'shop_get_customers',
      'customer list': 'shop_get_customers',
      'get all customers': 'shop_get_customers',
      'get a customer': 'shop_get_customers_by_id',
      'add a new customer': 'shop_post_customers',
      'update customers': 'shop_patch_customers_by_id',
      'remove custmer': 'shop_delete_customers_by_id',
      "a customer's address": 'shop_get_customers_by_id_addresses',
      'find a company': 'shop_get_companies',
      'upload files': 'shop_op17',
      'delete rows': 'record_archive',
    })) {
      expect([keyword, (await t.agent.ok('tool_search', { keyword })).items[0].name]).toEqual([keyword, name]);
    }
  });
});

describe('a description', () => {
  it('is refreshed: new and broken operations are at deny, and the approver sees who calls them', async () => {
    let spec = shop({ '/old': { get: {} }, '/notes': { post: { ...refund(), operationId: 'addNote' } } });
    other.answer = () => spec;
    await connect({ spec: undefined, spec_url: `${other.origin}/spec.json`, auth: { type: 'bearer' } });
    expect(other.last.headers.authorization).toBeUndefined();
    await t.agent.ok('shop_create_refund');
    spec = shop({
      '/new': { get: {} },
      '/refunds': { post: refund({ reason: { type: 'string' } }, ['reason']) },
      '/notes': { post: { ...refund({ text: { type: 'string' } }), operationId: 'renamed' } },
    });
    const id = await t.agent.held('connection_refresh', { connection: 'shop' });
    const [{ diff }] = (await t.owner.console.ok('held_search', { id })).items;
    expect(diff[0].fields.find(({ name }) => name === 'recent_callers').after).toEqual([
      `shop_create_refund by Test agent for ${t.owner.email}`,
    ]);
    expect((await t.workspace.allow(id)).data).toMatchObject({
      ...{ added: ['shop_get_new'], changed: ['shop_add_note'], removed: ['shop_get_old'] },
      breaking: [{ name: 'shop_create_refund', why: 'params.reason becomes required' }],
    });
    expect(await Promise.all(['shop_get_new', 'shop_add_note', 'shop_list_items'].map(levelOf))).toEqual([
      'deny',
      'allow',
      'allow',
    ]);
    expect(await t.agent.ok('tool_show', { tool: 'shop_create_refund' })).toMatchObject({ version: 2, level: 'deny' });
    await t.workspace.setLevel('shop_*', 'allow');
    expect(await levelOf('shop_create_refund')).toBe('allow');

    const again = await t.agent.held('connection_refresh', { connection: 'shop' });
    spec = shop();
    expect((await t.workspace.allow(again)).error).toBe('stale');
  });

  it('is refused with its cause, and nothing is saved', async () => {
    const pinned = { kind: 'stripe', spec: undefined, spec_url: `${other.origin}/spec`, spec_sha256: '0'.repeat(64) };
    for (const [fields, error, cause] of [
      [{ spec: 'openapi: 3.0.0\npaths:\n  /a: [\n' }, 'invalid', /line 4/],
      [{ spec: { openapi: '3.0.0', paths: {} } }, 'invalid', /no operation/],
      [pinned, 'invalid', /SHA-256/],
      [{ base_url: `http://user:pass@${service.host}` }, 'invalid', /password/],
      [{ base_url: `http://127.0.0.1:${new URL(t.server.origin).port}` }, 'host_refused', /REMIT_EGRESS_ALLOW/],
      [{ auth: { type: 'bearer', sealed: SECRET } }, 'not_sealed', /not sealed/],
      [{ auth: { type: 'bearer', sealed: undefined } }, 'no_secret', /auth.sealed/],
      [{ auth: { type: 'api_key' } }, 'invalid', /auth.name/],
      [{ headers: { 'X-Api-Key': SECRET } }, 'not_sealed', /under auth/],
    ]) {
      expect(await setUp(fields)).toMatchObject({ error, message: expect.stringMatching(cause) });
    }
    expect((await t.agent.ok('connection_search')).items).toEqual([]);
    expect(await t.server.sql('SELECT FROM exec WHERE payload::text LIKE $1', ['%canary%'])).toEqual([]);
    other.answer = () => shop();
    await connect({ ...pinned, spec_sha256: hash('sha256', JSON.stringify(shop())) });
  });
});

describe('replies', () => {
  it('are returned as they came: text, nothing, bytes, and every digit', async () => {
    await connect();
    const replying = async (code, type, body) => {
      service.answer = (_, response) => void response.writeHead(code, { 'content-type': type }).end(body);
      return t.agent.call('shop_list_items');
    };
    expect((await replying(200, 'text/plain', '007')).data.body).toBe('007');
    expect((await replying(200, 'text/plain; charset=latin1', Buffer.from([0xe9]))).data.body).toBe('é');
    expect((await replying(204, 'application/json')).data).toEqual({ status: 204, body: null });
    expect((await replying(200, 'image/png', Buffer.from([0x89, 0]))).data).toMatchObject({
      body: 'iQA=',
      encoding: 'base64',
    });
    expect((await replying(200, 'application/json', '{"id": 9007199254740993}')).data.body).toEqual({
      id: '9007199254740993',
    });
    expect(await replying(404, 'application/json', '{"error":"No such item"}')).toMatchObject({
      ...{ error: 'upstream', retryable: false, message: 'shop answered 404: {"error":"No such item"}' },
    });
    expect(await replying(503, 'text/plain', 'Later')).toMatchObject({ error: 'upstream', retryable: true });
    await eventually(async () => (await t.agent.ok('connection_show', { connection: 'shop' })).health?.ok === false);
    expect((await replying(200, 'text/plain', Buffer.alloc(11 * 2 ** 20))).error).toBe('too_large');
    service.answer = (_, response) => void response.end('{"odd":"\\u0000 \\ud800"}');
    expect((await t.agent.ok('shop_create_refund')).body).toEqual({ odd: '\ufffd \ufffd' });
  });

  it('that redirect a write are not followed, since a GET would seem to succeed', async () => {
    await connect();
    service.answer = inTurn(status(301, { location: '/refunds/' }), status(303, { location: '/refunds/1' }));
    expect((await t.agent.call('shop_create_refund')).message).toBe('shop answered 301 (Location: /refunds/).');
    expect(await t.agent.ok('shop_create_refund')).toMatchObject({ status: 303, headers: { location: '/refunds/1' } });
    expect(service.requests).toHaveLength(2);
  });

  it('that are lost make a read be sent again, and a write end as outcome_unknown', async () => {
    await connect();
    service.answer = inTurn(drop, () => 'fine', drop);
    expect((await t.agent.ok('shop_list_items')).body).toBe('fine');
    for (let tries = 0; tries < 2; tries++) {
      expect((await t.agent.call('shop_create_refund', { idempotency_key: 'k' })).error).toBe('outcome_unknown');
    }
    expect(service.requests.map(({ method }) => method)).toEqual(['GET', 'GET', 'POST']);
    await connect({ name: 'gone', base_url: `http://127.0.0.1:${dead}` });
    expect(await t.agent.call('gone_create_refund')).toMatchObject({ error: 'upstream', retryable: true });
  });
});
