import { describe, expect, it } from '@jest/globals';
import * as fc from 'fast-check';
import { buildSchema, introspectionFromSchema, parse, validate } from 'graphql';
import {
  api,
  content,
  described,
  getting,
  object,
  posting,
  refused,
  sent,
  text,
  toolOf,
} from '../../../../test/descriptions.js';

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
