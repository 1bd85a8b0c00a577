import { hash } from 'node:crypto';
import { describe, expect, it } from '@jest/globals';
import { TestWorkspace } from '@remit/testing';
import { buildSchema, graphql } from 'graphql';
import { connect, drop, inTurn, levelOf, other, SECRET, service, status, t } from '../../../../test/shop.js';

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
