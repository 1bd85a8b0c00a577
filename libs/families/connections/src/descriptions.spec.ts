import { gzipSync } from 'node:zlib';
import { describe, expect, it } from '@jest/globals';
import * as fc from 'fast-check';
import { api, content, described, object, posting, refused, text, toolOf } from '../../../../test/descriptions.js';
import { nameOperations } from './import/names.js';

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
