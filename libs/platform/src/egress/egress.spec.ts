import { once } from 'node:events';
import { createServer } from 'node:http';
import { afterAll, beforeAll, expect, it } from '@jest/globals';
import { Config, GuardedFetch, isPublicAddress, objectionTo, readAllowList } from '@remit/platform';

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

let connections = 0;
const server = createServer(({ url }, response) => {
  if (url === '/moved') response.writeHead(302, { location: '/' }).end();
  else response.end(url === '/large' ? 'x'.repeat(2 ** 21) : 'hello');
}).on('connection', () => connections++);
beforeAll(() => once(server.listen(0, '127.0.0.1'), 'listening'));
afterAll(() => server.close());

it('connects to a private server only once it is listed, follows no redirect, and reads no flood', async () => {
  const { port } = server.address();
  const closed = new GuardedFetch(new Config({}));
  for (const host of ['127.0.0.1', 'localhost']) {
    await expect(closed.fetch(`https://${host}:${port}/`)).rejects.toThrow(/private.*REMIT_EGRESS_ALLOW/);
  }
  expect(connections).toBe(0);

  const open = new GuardedFetch(new Config({ REMIT_EGRESS_ALLOW: `127.0.0.1:${port}` }));
  expect(await (await open.fetch(`http://127.0.0.1:${port}/`)).text()).toBe('hello');
  expect((await open.fetch(`http://127.0.0.1:${port}/moved`)).status).toBe(302);
  await expect(open.fetch(`http://127.0.0.1:${port}/large`)).rejects.toThrow(/size/);
  await Promise.all([closed, open].map((each) => each.onApplicationShutdown()));
});
