import { expect, it } from '@jest/globals';
import { Config } from '@remit/platform';
import { Addresses, hostNameOf, labelOf } from './addresses.js';

const addresses = (env) => new Addresses(new Config(env));

it('gives each list of names a valid label of its own', () => {
  const lists = [
    ['a', 'b--c'],
    ['a', 'b', 'c'],
    ['a/b', 'c'],
    ['a-b', 'c'],
    ['xn', 'c'],
    ['帳', 'c'],
    ['x'.repeat(99), 'c'],
  ];
  const labels = lists.map((names) => labelOf(...names));
  expect(new Set(labels).size).toBe(lists.length);
  for (const label of labels) expect(addresses({}).labelIn(new URL(`http://${label}.localhost`).host)).toBe(label);
  expect(Math.max(...labels.map(({ length }) => length))).toBeLessThan(64);
  expect(labelOf(hostNameOf('Help Desk'), 'acme')).toBe('help-desk--acme');
});

it("never takes the console's host for a site's", () => {
  const shared = addresses({ REMIT_PUBLIC_URL: 'https://my--remit.example.com', REMIT_APPS_DOMAIN: 'example.com' });
  expect(shared.labelIn('my--remit.example.com')).toBeUndefined();
  expect(shared.urlOf('desk--acme')).toBe('https://desk--acme.example.com');
});

it('allows public apps on a shared domain only if it is a public suffix', async () => {
  const allows = (env) => addresses(env).separatesApps();
  expect(await allows({})).toBe(true);
  expect(await allows({ REMIT_APPS_DOMAIN: 'github.io' })).toBe(true);
  expect(await allows({ REMIT_APPS_DOMAIN: 'apps.example.com' })).toBe(false);
  expect(await allows({ REMIT_APPS_DOMAIN: 'apps.example.com', REMIT_APPS_TENANTS: 'one' })).toBe(true);
  await expect(addresses({ REMIT_APPS_DOMAIN: 'apps.example.com' }).checkMayGoPublic()).rejects.toMatchObject({
    code: 'public_suffix_pending',
  });
});
