import { gzipSync } from 'node:zlib';
import { describe, expect, it } from '@jest/globals';
import * as fc from 'fast-check';
import { buildSchema, introspectionFromSchema, parse, validate } from 'graphql';
import { describe as read } from './description/describe.js';
import { nameOperations } from './import/names.js';
import { OperationTool } from './operation/operation-tool.js';
import { Operation } from './operation/operation.js';
import { buildRequest } from './request/build-request.js';
import { bytesOf } from './request/request.js';

const text = { type: 'string' };
const object = (properties, more) => ({ type: 'object', properties, ...more });
const content = (schema, type = 'application/json') => ({ content: { [type]: { schema } } });
const api = (paths, more) => ({ openapi: '3.0.3', paths, ...more });

function described(spec, kind = 'openapi') {
  const bytes = Buffer.isBuffer(spec) ? spec : Buffer.from(typeof spec === 'string' ? spec : JSON.stringify(spec));
  return read({ kind, bytes, supplied: [] });
}

/** The first operation of a description, with `send`, which checks a call and returns its request. */
async function toolOf(spec, settings = {}) {
  const { operations, ...facts } = await described(spec, settings.kind);
  const via = {
    name: 'api',
    facts,
    settings: { kind: 'openapi', base_url: 'https://api.test', hosts: [], headers: {}, ...settings },
  };
  const tool = new OperationTool(new Operation(operations[0], via), {});
  const send = async (params) => {
    const request = await buildRequest(via, tool.operation.definition, tool.read(params), 'key');
    const [bytes, type] = [bytesOf(request), request.headers['content-type']];
    return { ...request, path: request.url.replace('https://api.test', ''), bytes, body: bytes?.toString(), type };
  };
  return Object.assign(tool, { send });
}

const sent = async (spec, params, settings) => (await toolOf(spec, settings)).send(params);
const posting = (schema, type, more) => api({ '/x': { post: { requestBody: content(schema, type) } } }, more);
const getting = (path, ...parameters) => api({ [path]: { get: { parameters } } });
const refused = (code, message) => expect.objectContaining({ code, message: expect.stringMatching(message) });

describe('descriptions', () => {
  it('give a finite schema for a body that contains itself, and deep values pass', async () => {
    const node = { $ref: '#/components/schemas/Node' };
    const components = { schemas: { Node: object({ name: text, children: { type: 'array', items: node } }) } };
    let deep = { name: 'leaf' };
    for (let level = 0; level < 25; level++) deep = { children: [deep] };
    const rest = await toolOf(posting(node, undefined, { components }));
    expect(JSON.parse((await rest.send(deep)).body)).toEqual(deep);
    const sdl = 'input Node { name: String, children: [Node!] } type Query { count(of: Node!): Int }';
    const graph = await toolOf(sdl, { kind: 'graphql' });
    expect(JSON.parse((await graph.send({ of: deep })).body).variables).toEqual({ of: deep });
    expect(JSON.stringify([rest.inputSchema, graph.inputSchema])).toMatch(/^(?!.*\$ref).{1,3000}$/);
  });

  it('need no GraphQL argument that has a default, and show that default', async () => {
    const sdl = 'enum Size { S, L } type Query { count(size: Size! = L, first: Int! = 5): Int }';
    const tool = await toolOf(sdl, { kind: 'graphql' });
    expect(tool.inputSchema.properties).toMatchObject({
      size: { description: 'Default: "L".' },
      first: { description: 'Default: 5.' },
    });
    expect(JSON.parse((await tool.send({})).body).variables).toEqual({});
  });

  it('import with a byte-order mark or gzip, and list what is in other files', async () => {
    const elsewhere = { $ref: 'other.yaml#/Thing' };
    const spec = api({
      '/fine': { get: {} },
      '/partly': { post: { requestBody: content(object({ thing: elsewhere })) } },
      '/not': { get: { parameters: [elsewhere] } },
      '/gone': elsewhere,
      '/../up': { get: {} },
    });
    const bytes = Buffer.from(`\ufeff${JSON.stringify(spec)}`);
    const { operations, leftOut } = await described(bytes);
    expect(operations.map(({ key }) => key)).toEqual(['GET /fine', 'POST /partly']);
    expect(
      leftOut.map(({ operation, imported, reason }) => [operation, imported, reason.includes('other.yaml')]),
    ).toEqual([
      ['POST /partly', true, true],
      ['GET /not', false, true],
      ['/gone', false, true],
      ['GET /../up', false, false],
    ]);
    expect((await described(gzipSync(bytes))).operations).toEqual(operations);
  });

  const laughs = Array.from({ length: 12 }, (_, n) => `a${n + 1}: &a${n + 1} [${Array(9).fill(`*a${n}`)}]`).join('\n');
  it.each([
    ['broken JSON', '{"openapi": "3.0.0",\n "paths": {]}', 'openapi', 'invalid', /line 2/],
    ['broken SDL', 'type Query {\n a: }', 'graphql', 'invalid', /line 2, column 5/],
    ['SDL with an unknown type', 'type Query { a: Missing }', 'graphql', 'invalid', /Missing/],
    ['a web page', '<!DOCTYPE html><html>', 'openapi', 'invalid', /web page/],
    ['another format', '{"asyncapi": "3.0.0"}', 'openapi', 'invalid', /"openapi"/],
    ['aliases that multiply', `a0: &a0 x\n${laughs}`, 'openapi', 'too_large', /aliases/],
    ['deep JSON', '['.repeat(5000) + ']'.repeat(5000), 'openapi', 'too_large', /nested/],
    ['deep YAML', `a: ${'['.repeat(5000)}${']'.repeat(5000)}`, 'openapi', 'too_large', /nested/],
    [
      'a file that unpacks past the limit',
      gzipSync(Buffer.alloc(65 * 2 ** 20), { level: 1 }),
      'openapi',
      'too_large',
      /64 MB/,
    ],
  ])('refuse %s', async (_, spec, kind, code, message) => {
    await expect(described(spec, kind)).rejects.toEqual(refused(code, message));
  });

  it('keep an operation, or list it, whatever stands where a part of it should', async () => {
    const keys = [
      'type',
      'enum',
      'items',
      'properties',
      'required',
      'allOf',
      'oneOf',
      '$ref',
      'format',
      'minimum',
      'minItems',
      'maxLength',
      'default',
      'const',
      'additionalProperties',
      '__proto__',
      'constructor',
    ];
    const leaf = fc.constantFrom(
      null,
      true,
      -1,
      0.5,
      '',
      '#',
      '#/paths',
      'string',
      'integer',
      'array',
      'object',
      'null',
      'binary',
      'constructor',
    );
    const { junk } = fc.letrec((tie) => ({
      junk: fc.oneof(
        { maxDepth: 4 },
        leaf,
        fc.array(tie('junk'), { maxLength: 3 }),
        fc.dictionary(fc.constantFrom(...keys), tie('junk'), { maxKeys: 5 }),
      ),
    }));
    const property = fc.property(junk, junk, junk, async (a, b, c) => {
      const post = {
        summary: c,
        parameters: [{ name: 'q', in: 'query', schema: a, style: c }],
        requestBody: content(b),
        responses: { 200: content(c) },
      };
      const tool = await toolOf(api({ '/x': { post } }, { servers: c, components: a }));
      await tool.send(tool.spec.example).catch((error) => expect(error.code).toBe('invalid'));
    });
    await fc.assert(property, { seed: 6, numRuns: 300 });
  });
});

describe('names', () => {
  const long = 'x'.repeat(70);
  const spec = api({
    '/a/{id}': { get: {}, put: { operationId: 'getHTTPLog' } },
    '/b': {
      get: { operationId: 'same' },
      put: { operationId: 'same' },
      post: { operationId: `${long}1` },
      patch: { operationId: `${long}2` },
    },
    '/c': { get: { operationId: '検索' }, put: { operationId: 'search' } },
  });

  it('are distinct, short and independent of order, and yield to other tools', async () => {
    const { operations } = await described(spec);
    const namesOf = (given) =>
      Object.fromEntries(
        nameOperations('my-api', given, new Map(), new Set(['my_api_search'])).map(({ key, name }) => [key, name]),
      );
    const names = namesOf(operations);
    expect(names).toMatchObject({
      'GET /a/{id}': 'my_api_get_a_by_id',
      'PUT /a/{id}': 'my_api_get_http_log',
      'GET /c': 'my_api_get_c',
    });
    expect(new Set([...Object.values(names), 'my_api_search']).size).toBe(9);
    for (const name of Object.values(names)) expect(name).toMatch(/^[a-z0-9_]{1,64}$/);
    expect(namesOf(operations.toReversed())).toEqual(names);
  });

  it('stay with their operation when a namesake arrives', async () => {
    const named = nameOperations(
      'api',
      (await described(spec)).operations,
      new Map([['PUT /b', 'api_same']]),
      new Set(),
    );
    expect(named.filter(({ name }) => name === 'api_same').map(({ key }) => key)).toEqual(['PUT /b']);
  });
});

describe('a request', () => {
  const [list, fields] = [['a', 'b c'], { min: 3, max: 'x&y' }];
  it.each([
    ['query', 'deepObject', true, { min: 3 }, '/x?where[min]=3'],
    ['query', 'form', true, list, '/x?where=a&where=b%20c'],
    ['query', 'form', false, list, '/x?where=a,b%20c'],
    ['query', 'form', true, fields, '/x?min=3&max=x%26y'],
    ['query', 'form', false, fields, '/x?where=min,3,max,x%26y'],
    ['query', 'pipeDelimited', false, ['a,b', 'c'], '/x?where=a%2Cb%7Cc'],
    ['query', 'spaceDelimited', false, ['a', 'c'], '/x?where=a%20c'],
    ['path', 'simple', true, fields, '/x/min=3,max=x%26y'],
    ['path', 'label', true, list, '/x/.a.b%20c'],
    ['path', 'matrix', true, list, '/x/;where=a;where=b%20c'],
    ['path', 'matrix', false, list, '/x/;where=a,b%20c'],
    ['path', 'simple', false, 'San Jose', '/x/San%20Jose'],
    ['path', 'simple', false, 'a/b?c#d', '/x/a%2Fb%3Fc%23d'],
  ])('writes a %s parameter of style %s, exploded %s: %j', async (place, style, explode, where, path) => {
    const spec = getting(place === 'path' ? '/x/{where}' : '/x', {
      name: 'where',
      in: place,
      style,
      explode,
      schema: {},
    });
    expect((await sent(spec, { where })).path).toBe(path);
  });

  it('lets no object stand in for a parameter that a rule may test', async () => {
    const spec = getting('/x', ...['limit', 'filter'].map((name) => ({ name, in: 'query', schema: {} })));
    await expect(sent(spec, { filter: { limit: 9 } })).rejects.toEqual(refused('invalid', /^filter.limit/));
    expect((await sent(spec, { filter: { a: { limit: 9 } } })).path).toBe('/x?a[limit]=9');
  });

  it('never goes to another path, whatever a path value is', async () => {
    const tool = await toolOf(getting('/files/{name}/meta'));
    for (const name of ['..', '.', '', '../admin', 'a/../b', '..\\x', '..;']) {
      await expect(tool.send({ name })).rejects.toEqual(refused('invalid', /^name /));
    }
    const property = fc.property(fc.string({ unit: fc.constantFrom(...'./\\%2eE?#; é') }), async (name) => {
      const request = await tool.send({ name }).catch((error) => expect(error.code).toBe('invalid'));
      if (request)
        expect(new URL(request.url).pathname.split('/').map(decodeURIComponent)).toEqual(['', 'files', name, 'meta']);
    });
    await fc.assert(property, { seed: 6, numRuns: 500 });
  });

  it('has each value in its place, also where two share a name', async () => {
    const parameters = ['query', 'header', 'cookie'].map((place) => ({ name: place, in: place, schema: text }));
    const tool = await toolOf(
      api({ '/tags/{name}': { put: { parameters, requestBody: content(object({ name: text, note: text })) } } }),
    );
    expect(
      await tool.send({ name: 'old', body_name: 'new', note: 'n', query: 'q', header: 'h', cookie: 'c;' }),
    ).toMatchObject({
      ...{ method: 'PUT', path: '/tags/old?query=q', body: '{"name":"new","note":"n"}' },
      headers: { header: 'h', cookie: 'cookie=c%3B' },
    });
    await expect(tool.send({ name: 'a', header: 'x\r\nHost: b' })).rejects.toEqual(refused('invalid', /^header/));
    await expect(tool.send({ name: 'a', nte: 'x' })).rejects.toEqual(refused('invalid', /Did you mean "note"/));
  });

  it('has safe keys in its schema, the real names on the wire, and no parameter for credentials', async () => {
    const query = ['Sent<', 'Sent', '$top', 'workspace', 'api_key'].map((name) => ({
      name,
      in: 'query',
      schema: text,
    }));
    const headers = ['Authorization', 'Host', 'X-HTTP-Method-Override'].map((name) => ({ name, in: 'header' }));
    const securitySchemes = { key: { type: 'apiKey', in: 'query', name: 'api_key' } };
    const tool = await toolOf({ ...getting('/x', ...query, ...headers), components: { securitySchemes } });
    expect(Object.keys(tool.ownSchema.properties)).toEqual(['Sent_lt', 'Sent', 'top', 'query_workspace']);
    expect((await tool.send({ Sent_lt: '1', top: '2', query_workspace: '3' })).path).toBe(
      '/x?Sent%3C=1&$top=2&workspace=3',
    );
  });

  it.each([
    ['/shop', 'https://api.test', undefined, 'https://api.test/shop/items'],
    ['https://real.test/v1/', 'https://api.test', undefined, 'https://api.test/v1/items'],
    ['https://real.test/v1', 'https://api.test/v2/', undefined, 'https://api.test/v2/items'],
    ['https://real.test/v1', 'https://api.test/.', undefined, 'https://api.test/items'],
    ['https://real.test', 'https://api.test', 'https://files.test/up', 'https://api.test/up/items'],
    ['https://api.test', 'https://api.test', 'https://confirmed.test', 'https://confirmed.test/items'],
    ['https://api.test', 'https://api.test', 'https://files.test', 'host_refused'],
  ])('for the server %s at %s, with %s of its own, goes to %s', async (url, base_url, own, wanted) => {
    const spec = api({ '/items': { get: { servers: own && [{ url: own }] } } }, { servers: [{ url }] });
    const outcome = await sent(spec, {}, { base_url, hosts: ['confirmed.test'] }).catch((error) => ({
      url: error.code,
    }));
    expect(outcome.url).toBe(wanted);
  });

  it('sends a body as a list, a form, multipart or bytes', async () => {
    expect((await sent(posting({ type: 'array', items: text }), { body: ['a'] })).body).toBe('["a"]');
    const form = posting(
      object({ to: text, tags: { type: 'array', items: text } }),
      'application/x-www-form-urlencoded',
    );
    expect(await sent(form, { to: '+1 2', tags: ['a', 'b'] })).toMatchObject({
      body: 'to=%2B1%202&tags=a&tags=b',
      type: 'application/x-www-form-urlencoded',
    });
    const file = { type: 'string', format: 'binary' };
    expect(await sent(posting(file, 'image/png'), { body: { base64: 'iQA=' } })).toMatchObject({
      bytes: Buffer.from([0x89, 0]),
      type: 'image/png',
    });
    await expect(sent(posting(file, 'image/png'), { body: { base64: 'not base64!' } })).rejects.toEqual(
      refused('invalid', /base64/),
    );

    const upload = posting(object({ about: object({ n: { type: 'integer' } }), file }), 'multipart/form-data');
    const { bytes, type } = await sent(upload, { about: { n: 1 }, file: { base64: 'iQA=', name: 'a"\r\n.png' } });
    const parts = await new Response(bytes, { headers: { 'content-type': type } }).formData();
    expect([parts.get('about'), parts.get('file').name]).toEqual(['{"n":1}', 'a"\r\n.png']);
    expect([...new Uint8Array(await parts.get('file').arrayBuffer())]).toEqual([0x89, 0]);
  });

  it("follows Swagger 2's body, form and lists", async () => {
    const swagger = (...parameters) => ({ swagger: '2.0', basePath: '/v2', paths: { '/x': { post: { parameters } } } });
    const ids = { name: 'ids', in: 'query', type: 'array', items: { type: 'integer' } };
    const body = { name: 'pet', in: 'body', schema: object({ name: text }) };
    expect(await sent(swagger(ids, body), { ids: [1, 2], name: 'Rex' })).toMatchObject({
      path: '/v2/x?ids=1,2',
      body: '{"name":"Rex"}',
    });
    expect((await sent(swagger({ ...ids, in: 'formData', collectionFormat: 'multi' }), { ids: [1, 2] })).body).toBe(
      'ids=1&ids=2',
    );
    expect((await sent(swagger({ name: 'scan', in: 'formData', type: 'file' }), { scan: 'x' })).body).toContain(
      'filename="scan"',
    );
  });

  it('keeps null for a nullable enum, every digit of a number, and text as it is', async () => {
    const state = { type: 'string', enum: ['on'], nullable: true };
    const at = { type: 'string', format: 'date-time', default: 'now' };
    const tool = await toolOf(posting(object({ state, id: { type: 'integer' }, code: text, at, free: {} })));
    const params = { state: null, id: '9007199254740993', code: '007', free: { isLosslessNumber: true } };
    expect((await tool.send(params)).body).toBe(
      '{"state":null,"id":9007199254740993,"code":"007","free":{"isLosslessNumber":true}}',
    );
    expect((await tool.send({ at: '2027-01-01T00:00:00+02:00' })).body).toBe('{"at":"2027-01-01T00:00:00+02:00"}');
    await expect(tool.send({ id: '1,"admin":true' })).rejects.toEqual(refused('invalid', /id must be a number/));
    await expect(tool.send({ state: 'off' })).rejects.toEqual(refused('invalid', /one of on/));
  });

  it('takes each variant of a union', async () => {
    const variant = (kind, more) =>
      object({ kind: { const: kind }, ...more }, { required: ['kind', ...Object.keys(more)] });
    const tool = await toolOf(posting({ oneOf: [variant('card', { number: text }), variant('bank', { iban: text })] }));
    expect(tool.ownSchema).toMatchObject({ required: ['kind'], properties: { kind: { enum: ['card', 'bank'] } } });
    expect((await tool.send({ kind: 'bank', iban: 'x' })).body).toBe('{"kind":"bank","iban":"x"}');
  });
});

describe('a GraphQL call', () => {
  const sdl = `
    type Money { amount: Float, currency: String }
    type Book { id: ID!, title: String, old: String @deprecated, price: Money, author: Author, page(number: Int!): String }
    type Author { id: ID!, title: Int }
    union Found = Book | Author
    type Query { book(id: ID!, note: String, tag: String): Book, search: [Found], secrets: [String], relay: Query }
    type Subscription { added: Book }`;
  const query = async (params) => JSON.parse((await sent(sdl, params, { kind: 'graphql' })).body);

  it('keeps null and absent apart, and selects the plain values unless told otherwise', async () => {
    expect(await query({ id: '1', note: null })).toEqual({
      query: 'query($id: ID!, $note: String) { book(id: $id, note: $note) { id title price { amount currency } } }',
      variables: { id: '1', note: null },
    });
    for (const select of ['author { id } # why', '{ author { id } }']) {
      expect((await query({ id: '1', select })).query).toBe('query($id: ID!) { book(id: $id) { author{id} } }');
    }
  });

  it('cannot reach another operation through its selection', async () => {
    for (const select of [
      'id } secrets book(id: 1) { id',
      'id } } mutation { wipe { id',
      '{ id } { secrets }',
      'id } query { secrets',
    ]) {
      await expect(query({ id: '1', select })).rejects.toEqual(refused('invalid', /^select must be one/));
    }
  });

  it('is the same from SDL and from introspection, valid for a union, and has a stand-in', async () => {
    const schema = buildSchema(sdl);
    const { operations, leftOut } = await described({ data: introspectionFromSchema(schema) }, 'graphql');
    expect(operations).toEqual((await described(sdl, 'graphql')).operations);
    expect(leftOut.map(({ operation }) => operation)).toEqual(['query relay', 'subscription added']);
    expect(
      validate(schema, parse(`{ search { ${JSON.parse(operations[1].definition).call.selection.text} } }`)),
    ).toEqual([]);
    const tool = await toolOf(sdl, { kind: 'graphql' });
    expect(await tool.standIn({ id: 1 })).toEqual({
      status: 200,
      body: { id: 'text', title: 'text', price: { amount: 1, currency: 'text' } },
    });
    await expect(tool.standIn({})).rejects.toEqual(refused('invalid', /"id" is required/));
  });
});
