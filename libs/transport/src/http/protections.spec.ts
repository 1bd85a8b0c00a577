import { once } from 'node:events';
import { get } from 'node:http';
import { afterAll, expect, it } from '@jest/globals';
import { TestRedis } from '@remit/testing';
import { Redis } from 'ioredis';
import { sharedServer } from '../../../../test/shared-server.js';

const redis = await TestRedis.start();

const t = sharedServer({
  REDIS_URL: redis.url,
  REMIT_CALLS_PER_MINUTE: '5',
  REMIT_SIGN_INS_PER_MINUTE: '40',
  REMIT_PROXIES: '1',
  REMIT_TERMS_URL: 'https://example.com/terms',
});
afterAll(() => redis.kill());

it('limits a grant, says when to come back, and audits the refusal', async () => {
  const answers = [];
  for (let call = 0; call < 6; call++) answers.push(await t.agent.fetch('/api/v1/server_ping'));
  expect(answers.map(({ status }) => status)).toEqual([200, 200, 200, 200, 200, 429]);
  expect(Number(answers[5].headers.get('retry-after'))).toBeGreaterThan(1);
  const { correlation_id } = await answers[5].json();
  expect(await t.server.sql('SELECT tool, refusal FROM event WHERE correlation_id = $1', [correlation_id])).toEqual([
    { tool: 'server_ping', refusal: 'rate_limited' },
  ]);
  await (await t.workspace.add('viewer')).agent.ok('server_ping');
});

it("limits signing in for each visitor's address, counting what other replicas have seen", async () => {
  const replica = new Redis(redis.url);
  await replica.set('remit:sign-in requests from your address:192.0.2.1', 39, 'EX', 60);
  replica.disconnect();
  const from = async (address) =>
    (await fetch(`${t.server.origin}/sign-in`, { headers: { 'x-forwarded-for': address } })).status;
  expect([await from('192.0.2.1'), await from('192.0.2.1'), await from('192.0.2.2')]).toEqual([200, 429, 200]);
});

it('answers only under its own names', async () => {
  const statusAs = async (host, at) =>
    (await once(get(t.server.origin + at, { headers: { host }, agent: false }), 'response'))[0].resume().statusCode;
  for (const at of ['/mcp', '/sign-in', '/.well-known/oauth-authorization-server'])
    expect(await statusAs('rebound.example', at)).toBe(403);
  expect([await statusAs('127.0.0.1:1', '/sign-in'), await statusAs('probe.example', '/health')]).toEqual([200, 200]);
});

it('lets no page be framed, and no style or script run without the nonce', async () => {
  for (const page of ['/', '/sign-in', '/oauth/authorize']) {
    const response = await t.owner.console.with({ accept: 'text/html' }).fetch(page);
    const policy = response.headers.get('content-security-policy');
    expect([policy.includes("frame-ancestors 'none'"), policy.includes('unsafe')]).toEqual([true, false]);
    expect(await response.text()).toContain(`nonce="${/'nonce-([^']+)'/.exec(policy)[1]}"`);
  }
});

it("takes no other site's form", async () => {
  for (const form of ['/sign-in', '/sign-in/passkey', '/sso/any/link']) {
    const response = await fetch(t.server.origin + form, {
      method: 'POST',
      headers: { origin: 'http://elsewhere.example' },
    });
    expect(response.status).toBe(403);
  }
});

it('lets no path lead around a limit to the OAuth server', async () => {
  const [response] = await once(get(t.server.origin, { path: '/.well-known/../oauth/jwks', agent: false }), 'response');
  expect([response.resume().statusCode, (await fetch(`${t.server.origin}/oauth/jwks`)).status]).toEqual([404, 200]);
});

it("connects no client before the operator's terms are accepted", async () => {
  const claim = () => t.owner.console.call('grant_claim', { name: 'Codex' });
  expect((await claim()).message).toContain('https://example.com/terms');
  await t.owner.console.ok('terms_accept');
  expect([(await claim()).status, (await t.owner.console.ok('user_show')).awaiting_terms]).toEqual(['done', null]);
});
