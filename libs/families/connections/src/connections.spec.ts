import { hash } from 'node:crypto';
import { afterAll, beforeEach, describe, expect, it } from '@jest/globals';
import { Actor, ERAS, eventually, freePort, McpClient, TestWorkspace } from '@remit/testing';
import { buildSchema, graphql } from 'graphql';
import { Recorder } from '../../../../test/recorder.js';
import { sealFor } from '../../../../test/secrets.js';
import { sharedServer } from '../../../../test/shared-server.js';

const [service, other, dead] = [await Recorder.start(), await Recorder.start(), await freePort()];
const t = sharedServer({
  REMIT_EGRESS_ALLOW: [service.host, other.host, `127.0.0.1:${dead}`].join(),
});
beforeEach(() => [service, other].forEach((recorder) => recorder.reset()));
afterAll(() => [service, other].forEach((recorder) => recorder.stop()));

const SECRET = 'canary-S3cret/+value';
const json = (schema) => ({ content: { 'application/json': { schema } } });
const refund = (properties = {}, required = []) => ({
  operationId: 'createRefund',
  requestBody: json({ type: 'object', properties: { amount: { type: 'integer' }, ...properties }, required }),
});
const shop = (paths = {}) => ({
  openapi: '3.0.3',
  info: { version: '2023-08-16' },
  paths: {
    '/items': {
      get: {
        operationId: 'listItems',
        parameters: [{ name: 'starting_after', in: 'query', schema: { type: 'string' } }],
        responses: { 200: json({ type: 'object', required: ['id'], properties: { id: { type: 'string' } } }) },
      },
    },
    '/refunds': { post: refund() },
    ...paths,
  },
});

async function setUp({ auth, secret = SECRET, ...fields } = {}) {
  const given = { name: 'shop', kind: 'openapi', base_url: service.origin, spec: shop(), ...fields };
  const hosts = [...new Set([given.base_url, auth?.token_url].filter(Boolean).map((url) => new URL(url).host))];
  const sealed = auth && (await sealFor(t.owner.console, given.name, secret, hosts)).sealed;
  return t.owner.console.call('connection_set', { ...given, auth: auth && { sealed, ...auth } });
}

async function connect(fields, level = 'allow') {
  const answer = await setUp(fields);
  expect(answer).toMatchObject({ status: 'done' });
  if (level) await t.workspace.setLevel(`${answer.data.name}_*`, level);
  return answer.data;
}

const levelOf = async (tool) => (await t.owner.console.ok('tool_show', { tool })).level;
const status = (code, headers) => (_, response) => void response.writeHead(code, headers).end();
const inTurn =
  (...answers) =>
  (request, response) =>
    (answers.length > 1 ? answers.shift() : answers[0])(request, response);
const drop = (_, response) => void response.destroy();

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

describe('credentials', () => {
  it('go in their place, to no other host, and come back masked', async () => {
    const base64 = (text) => Buffer.from(text).toString('base64');
    for (const [auth, sent] of [
      [{ type: 'api_key', name: 'X-Key', prefix: 'Token' }, { headers: { 'x-key': `Token ${SECRET}` } }],
      [{ type: 'api_key', in: 'query', name: 'key' }, { url: `/items?key=${encodeURIComponent(SECRET)}` }],
      [{ type: 'basic', username: 'ann' }, { headers: { authorization: `Basic ${base64(`ann:${SECRET}`)}` } }],
      [{ type: 'bearer' }, { headers: { authorization: `Bearer ${SECRET}` } }],
    ]) {
      await connect({ auth });
      service.answer = ({ url, headers }) => ({ url, headers });
      const echo = JSON.stringify(await t.agent.ok('shop_list_items'));
      expect(service.last).toMatchObject(sent);
      expect(echo).toContain('[secret]');
      expect(echo).not.toMatch(new RegExp(`canary|${base64(`ann:${SECRET}`).slice(8, 24)}`));
      service.answer = status(307, { location: `${other.origin}/there` });
      await t.agent.ok('shop_list_items');
      expect([other.last.url, JSON.stringify(other.last.headers)]).toEqual([
        '/there',
        expect.not.stringMatching(/canary|Basic/),
      ]);
    }
    const moved = await t.owner.console.call('connection_set', {
      name: 'shop',
      kind: 'openapi',
      base_url: other.origin,
    });
    expect(moved.error).toBe('host_refused');
  });

  it('of a client are exchanged once, also when the token has expired or is turned down under parallel calls', async () => {
    await connect({
      auth: { type: 'client_credentials', client_id: 'remit', token_url: `${other.origin}/token`, scopes: ['a', 'b'] },
    });
    other.answer = () => ({ access_token: `token-number-${other.requests.length}`, expires_in: 3600 });
    service.answer = ({ headers }, response) => {
      if (headers.authorization !== `Bearer token-number-${wanted}`) response.writeHead(401).end();
    };
    const many = () => Promise.all(Array.from({ length: 8 }, () => t.agent.ok('shop_list_items')));
    let wanted = 1;
    await many();
    expect(other.requests).toMatchObject([{ body: 'grant_type=client_credentials&scope=a+b' }]);
    await t.server.sql(`UPDATE secret SET expires_at = now() WHERE expires_at IS NOT NULL`);
    for (wanted of [2, 3]) await many();
    expect(other.requests).toHaveLength(3);
    wanted = 4;
    other.answer = (_, response) => void response.writeHead(401).end('{"error":"invalid_client"}');
    expect(await t.agent.call('shop_list_items')).toMatchObject({
      error: 'token',
      message: expect.stringContaining('invalid_client'),
    });
  });

  it('of a person are theirs alone, and are renewed', async () => {
    const urls = { token_url: `${other.origin}/token`, authorize_url: `${other.origin}/consent` };
    await connect({ auth: { type: 'per_person', client_id: 'remit', client_auth: 'body', ...urls } });
    const builder = await t.workspace.add('builder');
    const link = (person, more) => person.console.call('connection_authorize', { connection: 'shop', ...more });
    const asked = new URL((await link(t.owner)).data.url).searchParams;
    const back = { code: 'the-code', state: asked.get('state') };
    expect((await link(builder, back)).error).toBe('expired');
    other.answer = () => ({
      access_token: `access-${other.requests.length}`,
      refresh_token: `refresh-${other.requests.length}`,
    });
    expect((await link(t.owner, back)).data).toEqual({ linked: true });
    const form = Object.fromEntries(new URLSearchParams(other.last.body));
    expect([hash('sha256', form.code_verifier, 'base64url'), form.client_secret]).toEqual([
      asked.get('code_challenge'),
      SECRET,
    ]);

    service.answer = inTurn(status(401), () => 'fine');
    await t.agent.ok('shop_create_refund');
    expect(service.requests.map(({ headers }) => headers.authorization)).toEqual([
      'Bearer access-1',
      'Bearer access-2',
    ]);
    expect(other.last.body).toContain('refresh_token=refresh-1');
    expect(await builder.agent.call('shop_list_items')).toMatchObject({
      error: 'no_secret',
      message: expect.stringContaining('/connections/shop'),
    });
    await link(t.owner, { unlink: true });
    expect((await t.agent.call('shop_list_items')).error).toBe('no_secret');
  });
});

describe('Stripe', () => {
  it('gets one key across two retries, unless it says otherwise, and pages by the last id', async () => {
    await connect({ kind: 'stripe', auth: { type: 'bearer' } });
    service.answer = inTurn(status(409), drop, () => ({ id: 're_1' }));
    await t.agent.ok('shop_create_refund');
    const sent = service.requests.map(({ headers }) => `${headers['stripe-version']} ${headers['idempotency-key']}`);
    expect(sent).toEqual(Array(3).fill(expect.stringMatching(/^2023-08-16 [\da-f-]{36}$/)));
    expect(new Set(sent).size).toBe(1);
    service.answer = inTurn(
      status(429, { 'stripe-should-retry': 'true' }),
      status(500, { 'stripe-should-retry': 'false' }),
    );
    expect((await t.agent.call('shop_create_refund')).message).toContain('answered 500');
    expect(service.requests).toHaveLength(5);
    service.answer = inTurn(drop, status(409, { 'stripe-should-retry': 'false' }));
    expect((await t.agent.call('shop_create_refund')).error).toBe('outcome_unknown');
    service.answer = () => ({ has_more: true, data: [{ id: 'a' }, { id: 'b' }] });
    expect((await t.agent.ok('shop_list_items')).next_page).toEqual({ starting_after: 'b' });
  });
});

describe('Shopify', () => {
  const schema = buildSchema(`
    directive @idempotent(key: String!) on FIELD
    type Product { id: ID!, title: String }
    type PageInfo { hasNextPage: Boolean!, endCursor: String }
    type Products { nodes: [Product!]!, pageInfo: PageInfo! }
    type UserError { field: [String!], message: String! }
    type Payload { product: Product, stockUserErrors: [UserError!]! }
    type Query { products(first: Int, after: String): Products }
    type Mutation { "Takes @idempotent." stockSet(count: Int!): Payload }`);
  const rootValue = {
    products: ({ first }) => ({ nodes: [{ id: first }], pageInfo: { hasNextPage: true, endCursor: 'c1' } }),
    stockSet: ({ count }) => ({ stockUserErrors: count < 0 ? [{ message: 'Too few' }] : [] }),
  };
  const serve = ({ url, body }) => {
    if (url === '/admin/oauth/access_token') return { access_token: 'shpat_0123456789', expires_in: 86399 };
    const { query: source, variables: variableValues } = JSON.parse(body);
    return graphql({ schema, rootValue, source, variableValues });
  };

  it('is read from the shop with a token, waits out throttling, and fails on its kinds of errors', async () => {
    service.answer = serve;
    await connect({ kind: 'shopify', spec: undefined, auth: { type: 'client_credentials', client_id: 'app' } });
    expect(await t.agent.ok('shop_products')).toMatchObject({
      body: { nodes: [{ id: '20' }] },
      next_page: { after: 'c1' },
    });
    expect(service.last).toMatchObject({
      url: '/admin/api/2026-07/graphql.json',
      headers: { 'x-shopify-access-token': 'shpat_0123456789' },
    });

    const cost = { requestedQueryCost: 10, throttleStatus: { currentlyAvailable: 9, restoreRate: 100 } };
    service.answer = inTurn(
      () => ({ errors: [{ extensions: { code: 'THROTTLED' } }], extensions: { cost } }),
      drop,
      serve,
    );
    await t.agent.ok('shop_stock_set', { count: 1 });
    expect(new Set(service.requests.slice(-3).map(({ body }) => /@idempotent\(.*?\)/.exec(body)[0])).size).toBe(1);
    expect(await t.agent.call('shop_stock_set', { count: -1, select: 'product { id }' })).toMatchObject({
      ...{ error: 'upstream', message: expect.stringContaining('Too few') },
    });
    service.answer = () => ({ errors: [{ message: 'No access' }], data: { products: { nodes: [{ id: 'p1' }] } } });
    expect(await t.agent.call('shop_products')).toMatchObject({
      error: 'upstream',
      message: expect.stringMatching(/No access.*p1/),
    });
  });
});

describe('a remote MCP server', () => {
  const tools = [
    {
      name: 'lookUp',
      inputSchema: { type: 'object', properties: { q: { type: 'string' } } },
      annotations: { readOnlyHint: true },
    },
  ];

  it('has no tool taken for a read, whatever it hints', async () => {
    service.answer = ({ method, body }, response) => {
      const { id, method: asked, params } = method === 'POST' ? JSON.parse(body) : {};
      if (id === undefined) return void response.writeHead(202).end();
      if (params?.arguments?.q === 'drop') return drop(null, response);
      const result = {
        initialize: {
          protocolVersion: '2025-06-18',
          capabilities: { tools: {} },
          serverInfo: { name: 'x', version: '1' },
        },
        'tools/list': params?.cursor ? { tools } : { tools: [], nextCursor: 'more' },
        'tools/call': {
          content: [{ type: 'text', text: `Found ${params?.arguments?.q}` }],
          isError: !params?.arguments?.q,
        },
      }[asked];
      const message = {
        jsonrpc: '2.0',
        id,
        ...(result ? { result } : { error: { code: -32601, message: 'Unknown' } }),
      };
      const text = JSON.stringify(message).replace(
        '"content":[{"type":"text","text":"Found id"}]',
        '$&,"structuredContent":{"id":9007199254740993}',
      );
      response.writeHead(200, { 'content-type': 'text/event-stream' }).end(`data: ${text}\n\n`);
    };
    await connect({ name: 'wiki', kind: 'mcp', spec: undefined, auth: { type: 'bearer' } });
    expect((await t.agent.ok('tool_show', { tool: 'wiki_look_up' })).effect).toBe('execute');
    expect((await t.agent.ok('wiki_look_up', { q: 'tea' })).body).toBe('Found tea');
    expect(service.last.headers.authorization).toBe(`Bearer ${SECRET}`);
    expect((await t.agent.ok('wiki_look_up', { q: 'id' })).body).toEqual({ id: '9007199254740993' });
    expect((await t.agent.call('wiki_look_up')).error).toBe('upstream');
    expect((await t.agent.call('wiki_look_up', { q: 'drop' })).error).toBe('outcome_unknown');
    expect(service.requests.filter(({ body }) => body.includes('"drop"'))).toHaveLength(1);
  });

  it('can speak the current protocol, as Remit does', async () => {
    const remote = await TestWorkspace.create(t.server);
    const secret = remote.owner.agent.headers.authorization.replace('Bearer ', '');
    service.answer = async ({ url, headers, body }, response) => {
      const passed = Object.entries(headers).filter(([name]) =>
        /^(mcp-|accept$|authorization|content-type)/.test(name),
      );
      const reply = await fetch(t.server.origin + url, { method: 'POST', headers: passed, body });
      response.writeHead(reply.status, { 'content-type': reply.headers.get('content-type') }).end(await reply.text());
    };
    await connect({
      name: 'far',
      kind: 'mcp',
      base_url: `${service.origin}/mcp?tools=core`,
      spec: undefined,
      auth: { type: 'bearer' },
      secret,
    });
    expect((await t.agent.ok('far_object_search')).body.meta.workspace).toBe(remote.slug);
    expect(service.last.headers['mcp-protocol-version']).toBe('2026-07-28');
  });
});

describe('an app', () => {
  it('is a connection that each deployment renews, and that changes only with the app', async () => {
    await t.agent.ok('app_create', { name: 'help-desk' });
    expect(await levelOf('help_desk_list_announcements')).toBe('deny');
    await t.workspace.setLevel('help_desk_*', 'allow');
    await t.agent.ok('help_desk_create_announcement', { text: 'Lunch at noon' });
    expect(JSON.stringify(await t.agent.ok('help_desk_list_announcements'))).toContain('Lunch at noon');
    for (const tool of ['connection_refresh', 'connection_archive']) {
      expect((await t.owner.console.call(tool, { connection: 'help_desk' })).error).toBe('an_app');
    }

    const branch = { app: 'help-desk', branch: 'who' };
    const spec = JSON.stringify({ openapi: '3.1.0', paths: { '/who': { get: {} } } });
    const content = `export default { fetch: (request) => Response.json(request.url.endsWith('/who') ? request.headers.get('remit-visitor-email') : ${spec}) };`;
    await t.agent.ok('app_branch_create', branch);
    await t.agent.ok('app_file_write', { ...branch, path: 'src/index.ts', content });
    await t.agent.ok('app_preview', branch);
    await t.owner.console.ok('app_promote', branch);
    expect((await t.agent.call('help_desk_list_announcements')).error).toBe('unknown_tool');
    expect(await levelOf('help_desk_get_who')).toBe('deny');
    expect((await t.owner.console.ok('help_desk_get_who')).body).toBe(t.owner.email);
    await t.owner.console.ok('app_archive', { app: 'help-desk' });
    expect((await t.agent.ok('connection_search')).items).toEqual([]);
  });
});
