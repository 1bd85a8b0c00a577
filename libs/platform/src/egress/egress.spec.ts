import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';
import { afterAll, beforeAll, expect, it } from '@jest/globals';
import { Config, Egress, isPublicAddress, objectionTo, readAllowList } from '@remit/platform';
import * as fc from 'fast-check';
import { publicOnly } from './agents.js';
import { Mask } from './mask.js';

it('tells public addresses from all others', () => {
  const others = [
    ...['0.0.0.0', '10.1.2.3', '100.64.0.1', '127.0.0.2', '169.254.1.1', '172.16.0.1', '192.168.1.1', '224.0.0.1'],
    ...['::', '::1', '::a00:1', '::ffff:10.0.0.1', '64:ff9b::a00:1', '2002:a00:1::', 'fd00::1', 'fe80::1', 'name'],
  ];
  expect(others.filter(isPublicAddress)).toEqual([]);
  expect(['93.184.216.34', '172.32.0.1', '2606:2800:220:1::1'].every(isPublicAddress)).toBe(true);
});

it('objects to a private address however it is spelt, unless that very host and port are listed', () => {
  const allowed = readAllowList('IdP.internal:80, 10.0.0.5:443,[::1]:8443');
  const passes = (url) => objectionTo(new URL(url), allowed) === undefined;
  const good = ['https://example.com/a', 'http://idp.internal/', 'https://10.0.0.5/', 'https://[::1]:8443/'];
  const bad = ['https://2130706433/', 'https://0x7f.1/', 'https://[::ffff:7f00:1]/', 'https://10.0.0.5:444/'];
  expect([...good, ...bad, 'http://example.com/', 'ftp://10.0.0.5:443/'].filter(passes)).toEqual(good);
  expect(['idp.internal', 'https://idp.internal:443', '*:443'].map(readAllowList).filter(Boolean)).toEqual([]);
});

it('refuses a name if any of its addresses is private', async () => {
  const lookUp = (...addresses) =>
    new Promise((resolve) => {
      const found = addresses.map((address) => ({ address, family: 4 }));
      publicOnly((host, options, done) => done(null, found))('a.example', {}, (error, address) =>
        resolve(error?.code ?? address),
      );
    });
  expect([await lookUp('93.184.216.34'), await lookUp('93.184.216.34', '10.0.0.1')]).toEqual([
    '93.184.216.34',
    'host_refused',
  ]);
});

it('masks a secret in every spelling, wherever the chunks of a reply end', async () => {
  const value = fc.stringMatching(/^[a-c/+ "é]{8,20}$/);
  const ends = fc.uniqueArray(fc.nat(120), { maxLength: 12 });
  const masksAll = async (secret, lead, cuts) => {
    const basic = Buffer.from(`${lead}:${secret}`).toString('base64');
    const bytes = Buffer.from([secret, JSON.stringify(secret), encodeURIComponent(secret), basic].join('|'));
    const places = [0, ...cuts.sort((a, b) => a - b)];
    const chunks = places.map((from, at) => bytes.subarray(from, places[at + 1]));
    const masked = await text(new Mask([secret]).overStream(chunks));
    expect(masked).toMatch(/^\[secret\]\|"\[secret\]"\|\[secret\]\|[\w+/]*\[secret\][\w+/]?=*$/);
  };
  await fc.assert(fc.property(value, fc.stringMatching(/^u{0,4}$/), ends, masksAll), { seed: 6 });
});

const KEY = 'sk/live+0123456789';
const egress = new Egress(new Config({}));
let open, first, second, unlisted, closed;

async function recorder() {
  const seen = [];
  const server = createServer(async (request, response) => {
    const { pathname, searchParams } = new URL(request.url, 'http://recorder');
    const sent = { method: request.method, url: request.url, headers: request.headers, body: await text(request) };
    seen.push(sent);
    if (pathname === '/moved') response.writeHead(+searchParams.get('as'), { location: searchParams.get('to') }).end();
    else if (pathname === '/drop') request.socket.destroy();
    else if (pathname === '/half') response.write('half');
    else if (pathname === '/zstd') response.setHeader('content-encoding', 'zstd').end('packed');
    else if (pathname === '/bomb') response.setHeader('content-encoding', 'gzip').end(gzipSync(Buffer.alloc(2 ** 21)));
    else if (pathname !== '/silent') {
      response.writeHead(200, { 'content-encoding': 'gzip', 'x-echo': request.headers['x-key'] ?? '' });
      response.end(gzipSync(JSON.stringify(sent)));
    }
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const host = `127.0.0.1:${server.address().port}`;
  const made = { server, seen, host, origin: `http://${host}`, connections: 0 };
  server.on('connection', () => made.connections++);
  return made;
}

beforeAll(async () => {
  [first, second, unlisted, closed] = await Promise.all([1, 2, 3, 4].map(recorder));
  closed.server.close();
  open = new Egress(new Config({ REMIT_EGRESS_ALLOW: [first, second, closed].map(({ host }) => host).join() }));
});
afterAll(async () => {
  await Promise.all([egress, open].map((each) => each.onApplicationShutdown()));
  for (const { server } of [first, second, unlisted]) server.close().closeAllConnections();
});

const withKey = (path, more) =>
  open.send({
    url: first.origin + path,
    headers: { 'X-Key': KEY, Host: 'other.example' },
    secrets: [{ name: 'KEY', value: KEY, hosts: [first.host] }],
    ...more,
  });
const moved = (as, to) => `/moved?${new URLSearchParams({ as, to })}`;

it('connects to a private server only once it is listed, also after a redirect', async () => {
  for (const host of ['127.0.0.1', 'localhost']) {
    const url = `https://${host}:${unlisted.server.address().port}/`;
    await expect(egress.fetch(url)).rejects.toThrow(/private.*REMIT_EGRESS_ALLOW/);
    await expect(withKey(moved(302, url))).rejects.toMatchObject({ code: 'host_refused', sent: true });
  }
  expect(unlisted.connections).toBe(0);
  expect((await open.fetch(first.origin + moved(302, '/'))).status).toBe(302);
});

it('sends a secret to its own hosts alone, and masks its echo', async () => {
  const { headers, body } = await withKey(moved(307, '/'));
  expect(first.seen.at(-1)).toMatchObject({ url: '/', headers: { 'x-key': KEY, host: first.host } });
  expect([headers['x-echo'], JSON.parse(body).headers['x-key']]).toEqual(['[secret]', '[secret]']);

  await expect(withKey('', { url: second.origin })).rejects.toMatchObject({ code: 'host_refused', sent: false });
  const secrets = [{ name: 'KEY', hosts: ['shop--acme.localhost'] }];
  expect(() => open.check('https://shop--acme.localhost/', secrets)).toThrow(
    expect.objectContaining({ code: 'app_host' }),
  );
});

it('takes no secret along a redirect to another host', async () => {
  expect((await withKey(moved(303, second.origin), { method: 'POST', body: KEY })).status).toBe(200);
  expect((await withKey(moved(307, second.origin), { method: 'POST', body: KEY })).status).toBe(307);
  const { headers } = await withKey(moved(302, `${second.origin}/?key=${encodeURIComponent(KEY)}`));
  expect(headers.location).toBe(`${second.origin}/?key=[secret]`);
  expect(second.seen).toEqual([expect.objectContaining({ method: 'GET', body: '' })]);
  expect(JSON.stringify(second.seen)).not.toContain(KEY);
});

it('tells a request that was never sent from one that may have arrived', async () => {
  const outcome = (request) => open.send({ method: 'POST', ...request }).catch(({ code, sent }) => [code, sent]);
  expect(await outcome({ url: closed.origin })).toEqual(['unavailable', false]);
  expect(await outcome({ url: first.origin, headers: { a: 'b\r\nc: d' } })).toEqual(['invalid', false]);
  expect(await outcome({ url: `${first.origin}/drop` })).toEqual(['outcome_unknown', true]);
  expect(await outcome({ url: `${first.origin}/silent`, timeoutMs: 50 })).toEqual(['outcome_unknown', true]);
  expect(await outcome({ url: `${first.origin}/half`, timeoutMs: 200 })).toEqual(['outcome_unknown', true]);
  expect(await outcome({ url: `${first.origin}/zstd` })).toEqual(['upstream', true]);
  expect(await outcome({ url: first.origin, method: 'HEAD' })).toMatchObject({ status: 200 });
  expect(await outcome({ url: `${first.origin}/bomb`, maxBytes: 2 ** 20 })).toEqual(['too_large', true]);
});
