import { describe, expect, it } from '@jest/globals';
import { ERAS, eventually, McpClient, TestWorkspace } from '@remit/testing';
import { sharedServer } from '../../../test/shared-server.js';

const t = sharedServer({ REMIT_WAIT_SECONDS: '1' });

const overMcp = () => t.agent.with({ accept: 'application/json, text/event-stream' });
const rpc = (id, name, params = {}) => ({
  jsonrpc: '2.0',
  id,
  method: 'tools/call',
  params: { name, arguments: params },
});

function* schemasIn(schema) {
  yield schema;
  for (const child of [...Object.values(schema.properties ?? {}), schema.items ?? []].flat()) yield* schemasIn(child);
}

describe.each(ERAS)('MCP %s', (era) => {
  async function withClient(use, actor = t.agent) {
    const client = await McpClient.connect(actor, era);
    await use(client).finally(() => client.close());
  }

  it('lists tools in a form that every client takes', () =>
    withClient(async (client) => {
      const { tools, nextCursor } = await client.sdk.listTools();
      expect([tools.length > 20, nextCursor]).toEqual([true, undefined]);
      for (const { name, inputSchema, outputSchema, annotations } of tools) {
        expect(name).toMatch(/^[a-z][a-z0-9_]{0,39}$/);
        expect([inputSchema.type, outputSchema.type]).toEqual(['object', 'object']);
        expect(JSON.stringify(inputSchema)).not.toMatch(/"(\$ref|\$schema|anyOf|oneOf|allOf)"/);
        expect(Object.keys(annotations).sort()).toEqual([
          'destructiveHint',
          'idempotentHint',
          'openWorldHint',
          'readOnlyHint',
        ]);
        for (const schema of schemasIn(inputSchema)) {
          expect([name, typeof [schema.type].flat()[0], 'items' in schema]).toEqual([
            name,
            'string',
            schema.type === 'array',
          ]);
          for (const key of Object.keys(schema.properties ?? {})) expect(key).toMatch(/^[\w.-]{1,64}$/);
        }
      }
    }));

  it('says when a level or a role changes the list, and only to that workspace', async () => {
    const [builder, other] = [await t.workspace.add('builder'), await TestWorkspace.create(t.server)];
    const bystander = await McpClient.connect(other.owner.agent, era);
    await withClient(async (client) => {
      // A 2025 client opens its stream in the background, so the first change may come before it.
      let turn = 0;
      await eventually(async () => {
        await t.workspace.setLevel('server_ping', turn++ % 2 ? 'allow' : 'ask');
        return client.listChanges.length > 0;
      });
      await t.workspace.setLevel('record_show', 'deny');
      await eventually(async () => !(await client.toolNames()).includes('record_show'));
      const heard = client.listChanges.length;
      await t.owner.console.ok('member_role_set', { member: builder.email, role: 'viewer' });
      await eventually(
        async () => client.listChanges.length > heard && !(await client.toolNames()).includes('object_create'),
      );
    }, builder.agent);
    expect(bystander.listChanges).toEqual([]);
    await bystander.close();
  });

  it('gives a refusal as text only, and takes arguments that arrive as JSON strings', () =>
    withClient(async (client) => {
      const result = await client.sdk.callTool({ name: 'record_search', arguments: { object: 'nothing' } });
      expect([result.isError, result.structuredContent, JSON.parse(result.content[0].text).error]).toEqual([
        true,
        undefined,
        'not_found',
      ]);
      await client.ok('object_create', { name: 'note', dimensions: '[{"name": "body", "type": "text"}]' });
      expect((await client.ok('record_create', { object: 'note', values: '{"body": "{}"}' })).values).toEqual({
        body: '{}',
      });
    }));

  it('returns a handle when nobody answers in time, and the call goes on', () =>
    withClient(async (client) => {
      const ids = await t.workspace.invoices(1);
      const id = await client.held('record_archive', { object: 'invoice', ids });
      expect((await t.workspace.allow(id, client)).data.count).toBe(1);
    }));

  it('cuts a result of 3 MB, says how to get the rest, and offers no cursor that would skip it', () =>
    withClient(async (client) => {
      await t.workspace.invoices(0);
      const rows = Array.from({ length: 101 }, (_, n) => ({
        number: `N${n}`,
        note: 'é'.repeat(n === 100 ? 3e6 : 30_000),
      }));
      const { outcomes } = await t.agent.ok('record_bulk_insert', { object: 'invoice', rows });
      const page = await client.call('record_search', { object: 'invoice', per_page: 100 });
      expect([page.data.items.length, page.data.next_cursor]).toEqual([1, undefined]);
      expect(page.meta.cut).toMatch(/first 1 of 100.*smaller per_page/);
      const one = await client.call('record_show', { object: 'invoice', id: outcomes[100].id });
      expect(JSON.stringify(one).length).toBeLessThan(52_000);
      expect([one.data.values.number, one.meta.cut]).toEqual([
        'N100',
        expect.stringContaining('data.values.note is shortened'),
      ]);
    }));
});

describe('the MCP endpoint', () => {
  it.each([
    ['2025-11-25', {}],
    [
      '2026-07-28',
      { 'io.modelcontextprotocol/protocolVersion': '2026-07-28', 'io.modelcontextprotocol/clientCapabilities': {} },
    ],
  ])("answers a plain %s call or list by the short way exactly as by the SDK's", async (version, _meta) => {
    for (const name of ['user_whoami', 'no_such_tool']) {
      const answerTo = async (params) => {
        const headers = { 'mcp-protocol-version': version, 'mcp-method': 'tools/call', 'mcp-name': name };
        const body = JSON.stringify({ ...rpc(1, name), params });
        const text = await (await overMcp().with(headers).fetch('/mcp', { method: 'POST', body })).text();
        return JSON.parse(text.slice(text.indexOf('{')).replace(/[\da-f-]{36}/g, '<id>'));
      };
      expect(await answerTo({ name, _meta })).toEqual(await answerTo({ name, _meta, unusual: true }));
    }
    const listed = async (params) => {
      const headers = { 'mcp-protocol-version': version, 'mcp-method': 'tools/list' };
      const body = JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/list', params });
      const text = await (await overMcp().with(headers).fetch('/mcp', { method: 'POST', body })).text();
      return JSON.parse(text.slice(text.indexOf('{')));
    };
    for (const level of ['ask', 'allow']) {
      await t.workspace.setLevel('record_create', level);
      const plain = await listed({ _meta });
      expect(plain.result.tools.find(({ name }) => name === 'record_create')._meta['remit/level']).toBe(level);
      expect(plain).toEqual(await listed({ _meta, unusual: true }));
    }
  });

  it('governs and audits each call of a 2025 batch', async () => {
    const body = JSON.stringify([rpc(1, 'server_ping'), rpc(2, 'held_answer')]);
    const text = await (await overMcp().fetch('/mcp', { method: 'POST', body })).text();
    expect(text).toMatch(/unknown_tool/);
    const { items } = await t.agent.ok('event_search', { per_page: 2 });
    expect(items.map(({ tool, outcome }) => `${tool} ${outcome}`).sort()).toEqual([
      'held_answer refused',
      'server_ping done',
    ]);
  });

  it('refuses a mistyped option and a foreign page', async () => {
    const init = { method: 'POST', body: JSON.stringify(rpc(1, 'server_ping')) };
    const mistyped = await overMcp().fetch('/mcp?tool=core', init);
    expect([mistyped.status, (await mistyped.json()).error.message]).toEqual([400, expect.stringContaining('"tool"')]);
    expect((await overMcp().with({ origin: 'http://elsewhere.example' }).fetch('/mcp', init)).status).toBe(403);
  });

  it('closes the open streams of a grant that is revoked', async () => {
    const _meta = {
      'io.modelcontextprotocol/protocolVersion': '2026-07-28',
      'io.modelcontextprotocol/clientCapabilities': {},
    };
    const listen = {
      jsonrpc: '2.0',
      id: 1,
      method: 'subscriptions/listen',
      params: { _meta, notifications: { toolsListChanged: true } },
    };
    const streams = [
      await overMcp().fetch('/mcp'),
      await overMcp()
        .with({ 'mcp-protocol-version': '2026-07-28', 'mcp-method': listen.method })
        .fetch('/mcp', { method: 'POST', body: JSON.stringify(listen) }),
    ];
    expect(streams.map(({ headers }) => headers.get('content-type'))).toEqual([
      'text/event-stream',
      'text/event-stream',
    ]);
    await t.owner.console.ok('grant_revoke', { grant: (await t.agent.ok('user_whoami')).grant.id });
    await Promise.all(streams.map((stream) => stream.text()));
  });
});

describe('REST', () => {
  it('answers GET for a read and never for a change', async () => {
    await t.workspace.invoices(3);
    const query = new URLSearchParams({
      object: 'invoice',
      per_page: '1',
      sort: '-amount',
      where: '{"status":{"eq":"open"}}',
    });
    expect((await (await t.agent.fetch(`/api/v1/record_search?${query}`)).json()).data.items).toMatchObject([
      { values: { number: 'INV-3' } },
    ]);
    for (const path of ['workspace_set?name=x', 'tool_call?tool=workspace_set&params={"name":"x"}']) {
      expect((await (await t.agent.fetch(`/api/v1/${path}`)).json()).message).toContain('Use POST');
    }
    expect((await t.agent.call('workspace_set?dry_run=true', { name: 'x' })).error).toBe('invalid');
    expect((await t.agent.ok('workspace_show')).name).toBe(t.workspace.slug);
  });

  it('needs a matching Origin with a cookie', async () => {
    const { origin, ...headers } = t.owner.console.headers;
    expect((await fetch(`${origin}/api/v1/server_ping`, { method: 'POST', headers })).status).toBe(401);
  });
});

describe('bad input', () => {
  const values = (json) => `{"object": "invoice", "values": {"number": ${json}}}`;
  it.each([
    ['malformed JSON', values(''), 'invalid', 'not valid JSON'],
    ['an unknown parameter', '{"object": "invoice", "value": {}}', 'invalid', 'Unknown parameter \\"value\\"'],
    ['a NUL', values('"a\\u0000"'), 'invalid', 'values.number contains a NUL'],
    ['bytes that are not UTF-8', Buffer.from(values('"\xff"'), 'latin1'), 'invalid', 'not UTF-8'],
    ['deep nesting', values('['.repeat(100_000) + ']'.repeat(100_000)), 'too_large', '64 levels'],
    ['a huge body', values(`"${'x'.repeat(33 * 2 ** 20)}"`), 'too_large', '32 MB'],
  ])('refuses %s by name on both transports, audits it and writes nothing', async (_, params, code, cause) => {
    await t.workspace.invoices(0);
    const [head, tail] = JSON.stringify(rpc(1, 'record_create', '@')).split('"@"');
    const wrapped = Buffer.concat([head, params, tail].map((part) => Buffer.from(part)));
    for (const [path, body] of [
      ['/api/v1/record_create', params],
      ['/mcp', wrapped],
    ]) {
      const text = (await (await overMcp().fetch(path, { method: 'POST', body })).text()).replaceAll('\\\\\\"', '\\"');
      expect(text).toContain(cause);
    }
    expect((await t.agent.ok('event_search', { outcome: 'refused' })).items.map(({ refusal }) => refusal)).toEqual([
      code,
      code,
    ]);
    expect((await t.agent.ok('record_search', { object: 'invoice' })).total_count).toBe(0);
  });
});
