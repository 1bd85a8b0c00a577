import { execFileSync } from 'node:child_process';
import { hash, randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { createServer } from 'node:https';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, it } from '@jest/globals';
import { Actor, signInLink, TestWorkspace, Visitor } from '@remit/testing';
import { sharedServer } from '../../../../../test/shared-server.js';

// Two sites of our own that publish client ID metadata documents. The operator has listed only the first.
const folder = mkdtempSync(join(tmpdir(), 'remit-tls-'));
const [key, cert] = ['key.pem', 'cert.pem'].map((name) => join(folder, name));
const REQUEST =
  'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1';
execFileSync('openssl', [...REQUEST.split(' '), '-keyout', key, '-out', cert], { stdio: 'ignore' });
async function publisher() {
  const site = { connections: 0 };
  site.server = createServer({ key: readFileSync(key), cert: readFileSync(cert) }, (_, response) => {
    const grant_types = ['authorization_code', 'refresh_token', 'urn:ietf:params:oauth:grant-type:device_code'];
    response.end(
      JSON.stringify({ client_id: site.url, client_name: 'Published', redirect_uris: [LOOPBACK], grant_types }),
    );
  }).on('connection', () => site.connections++);
  await once(site.server.listen(0, '127.0.0.1'), 'listening');
  site.host = `127.0.0.1:${site.server.address().port}`;
  return Object.assign(site, { url: `https://${site.host}/client.json` });
}
const LOOPBACK = 'http://localhost/callback';
const [listed, unlisted] = [await publisher(), await publisher()];
afterAll(() => {
  for (const { server } of [listed, unlisted]) server.close().closeAllConnections();
  rmSync(folder, { recursive: true });
});

const t = sharedServer({ NODE_EXTRA_CA_CERTS: cert, REMIT_EGRESS_ALLOW: listed.host });

const post = (path, init) => fetch(`${t.server.origin}/oauth/${path}`, { method: 'POST', ...init });
const token = async (form) => (await post('token', { body: new URLSearchParams(form) })).json();
const actor = ({ access_token }) => Actor.withToken(t.server.origin, access_token);
const works = async (tokens) => (await actor(tokens).call('server_ping')).status === 'done';

async function register(uri = LOOPBACK, more = { token_endpoint_auth_method: 'none' }) {
  const body = JSON.stringify({ client_name: 'Editor', redirect_uris: [uri], scope: 'mcp:tools', ...more });
  return (await post('register', { headers: { 'content-type': 'application/json' }, body })).json();
}

async function browserOf({ email }) {
  const visitor = new Visitor(t.server.origin);
  await visitor.send(await signInLink(t.server, email), {});
  return visitor;
}

/** Starts an authorization in a person's browser, and returns where it leads. */
async function begin({ person = t.owner, ...given } = {}) {
  const [visitor, code_verifier] = [await browserOf(person), randomBytes(32).toString('base64url')];
  const client = {
    client_id: given.client_id ?? (await register()).client_id,
    redirect_uri: given.redirect_uri ?? LOOPBACK,
  };
  const pkce = { code_challenge: hash('sha256', code_verifier, 'base64url'), code_challenge_method: 'S256' };
  const query = new URLSearchParams({ response_type: 'code', state: 'kept', ...client, ...pkce, ...given });
  const response = await visitor.send(`/oauth/authorize?${query}`);
  return { visitor, response, page: response.headers.get('location'), form: { ...client, code_verifier } };
}

async function consent(given, choice = {}) {
  const { visitor, page, form } = await begin(given);
  const answer = await (await visitor.send(`${page}/allow`, { workspaces: [t.workspace.slug], ...choice })).json();
  if (answer.error) return answer;
  const back = new URL((await visitor.send(answer.url)).headers.get('location'));
  return { back, form: { ...form, grant_type: 'authorization_code', code: back.searchParams.get('code') } };
}

async function connect(given, choice) {
  const { form } = await consent(given, choice);
  return { ...(await token(form)), client_id: form.client_id };
}

const refresh = ({ client_id, refresh_token }, more) =>
  token({ grant_type: 'refresh_token', client_id, refresh_token, ...more });

describe('discovery', () => {
  it('leads from a 401 to the endpoints, under whichever of its names the server was reached', async () => {
    const alias = t.server.origin.replace('localhost', '127.0.0.1');
    const challenge = (await fetch(`${alias}/mcp`, { method: 'POST' })).headers.get('www-authenticate');
    const resource = await (await fetch(/resource_metadata="([^"]+)"/.exec(challenge)[1])).json();
    expect(resource).toMatchObject({ resource: `${alias}/mcp`, authorization_servers: [t.server.origin] });
    expect(await (await fetch(`${alias}/.well-known/oauth-authorization-server`)).json()).toMatchObject({
      issuer: t.server.origin,
      token_endpoint: `${t.server.origin}/oauth/token`,
      code_challenge_methods_supported: ['S256'],
      client_id_metadata_document_supported: true,
    });
    expect((await fetch(`${alias}/.well-known/oauth-authorization-server/mcp`)).status).toBe(404);
  });
});

describe('clients as they really are', () => {
  it('takes any port on a loopback redirect', async () => {
    const { back, form } = await consent({ redirect_uri: 'http://localhost:53123/callback' });
    expect([back.port, back.searchParams.get('state'), await works(await token(form))]).toEqual([
      '53123',
      'kept',
      true,
    ]);
  });

  it("takes a program's own scheme with no application_type, and no plain http elsewhere", async () => {
    const redirect_uri = 'cursor://anysphere.cursor-mcp/oauth/callback';
    expect(await works(await connect({ client_id: (await register(redirect_uri)).client_id, redirect_uri }))).toBe(
      true,
    );
    for (const uri of ['http://example.com/callback', 'javascript:void(0)']) {
      expect((await register(uri)).error).toBe('invalid_redirect_uri');
    }
  });

  it('gives the default scope without scope, and the granted audience without resource', async () => {
    const tokens = await connect({ resource: `${t.server.origin}/mcp/?tools=core` });
    expect(tokens.scope).toBe('read propose execute');
    expect(await works(await refresh(tokens))).toBe(true);
    expect(await works(await refresh(tokens, { resource: `${t.server.origin}/`, scope: 'read offline_access' }))).toBe(
      true,
    );
    expect((await connect({ scope: 'openid offline_access' })).scope).toBe('read propose execute');
  });

  it('keeps two copies signed in that refresh with one token eight minutes apart, and ends the grant a day later', async () => {
    const shared = await connect();
    const age = (by) => t.server.sql('UPDATE oauth_record SET consumed_at = consumed_at - $1::interval', [by]);
    const first = { ...shared, ...(await refresh(shared)) };
    await age('8 minutes');
    const second = { ...shared, ...(await refresh(shared)) };
    expect(new Set([shared, first, second].map(({ refresh_token }) => refresh_token)).size).toBe(3);
    expect([await works(await refresh(first)), await works(await refresh(second))]).toEqual([true, true]);
    await age('1 day');
    expect([(await refresh(shared)).error, await works(first)]).toEqual(['invalid_grant', false]);
  });

  it('knows a client by its metadata document, and fetches none from a private address that is not listed', async () => {
    const { visitor, page } = await begin({ client_id: listed.url });
    expect(await (await visitor.send(`${page}/request`)).json()).toMatchObject({
      client: 'Published',
      publisher: listed.host,
    });
    expect(await works(await connect({ client_id: listed.url, redirect_uri: 'http://localhost:4000/callback' }))).toBe(
      true,
    );
    expect([(await begin({ client_id: unlisted.url })).response.status, unlisted.connections]).toEqual([400, 0]);
  });
});

describe('consent', () => {
  it('gives only the workspaces and the scope that were chosen', async () => {
    const [second, third] = [await TestWorkspace.create(t.server), await TestWorkspace.create(t.server)];
    for (const workspace of [second, third]) await workspace.add('admin', t.owner.email);
    const workspaces = [t.workspace.slug, second.slug].sort();
    const tokens = await connect({}, { workspaces, effect: 'read', families: ['workspaces'] });
    const me = await actor(tokens).ok('user_whoami');
    expect([tokens.scope, me.workspaces.map(({ slug }) => slug)]).toEqual(['read', workspaces]);
    expect(me.grant).toMatchObject({ name: 'Editor', effect: 'read', families: ['workspaces'] });
    expect((await actor(tokens).ok('workspace_use', { workspace: second.slug })).role).toBe('admin');
    expect((await actor(tokens).call('workspace_use', { workspace: third.slug })).error).toBe('not_found');
    expect((await second.owner.console.ok('grant_search', { keyword: 'Editor' })).items).toMatchObject([
      { asks_in_client: false },
    ]);
    expect(JSON.stringify(await second.owner.console.ok('event_search'))).toContain('oauth consent');
    expect((await consent({ scope: 'read' }, { effect: 'execute' })).error).toBe('invalid');
  });

  it('takes an issued connection below admin, stays within it, and ends with it', async () => {
    const person = await t.workspace.add('builder');
    expect((await consent({ person })).error).toBe('forbidden');
    const { id } = await t.owner.console.ok('grant_issue', { name: 'Agents', member: person.email, effect: 'propose' });
    expect((await consent({ person })).error).toBe('forbidden');
    const tokens = await connect({ person }, { effect: 'propose' });
    expect(await works(tokens)).toBe(true);
    await t.owner.console.ok('grant_revoke', { grant: id });
    expect([await works(tokens), (await refresh(tokens)).error]).toEqual([false, 'invalid_grant']);
  });

  it('is given only in the browser that began, never by a token or another site, and can be denied', async () => {
    const { visitor, page } = await begin();
    const allow = { method: 'POST', body: JSON.stringify({ workspaces: [t.workspace.slug] }) };
    const others = [t.owner.console, t.agent, visitor.console.with({ origin: 'http://elsewhere.example' })];
    expect(await Promise.all(others.map(async (other) => (await other.fetch(`${page}/allow`, allow)).status))).toEqual([
      410, 401, 401,
    ]);
    const { url } = await (await visitor.send(`${page}/deny`, {})).json();
    expect((await visitor.send(url)).headers.get('location')).toMatch(
      /^http:\/\/localhost\/callback\?error=access_denied/,
    );
  });
});

describe('what gets in nowhere', () => {
  it('a request without PKCE, for another audience, or to another redirect', async () => {
    expect((await begin({ code_challenge: '', code_challenge_method: '' })).page).toContain('error=invalid_request');
    expect((await begin({ resource: 'https://elsewhere.example/mcp' })).page).toContain('error=invalid_target');
    expect((await begin({ redirect_uri: 'http://localhost/other' })).page).toBeNull();
    expect((await refresh(await connect(), { resource: 'https://elsewhere.example/mcp' })).error).toBe(
      'invalid_target',
    );
  });

  it('a wrong verifier, and a reused code, which also ends what it first gave', async () => {
    const { form } = await consent();
    expect((await token({ ...form, code_verifier: 'x'.repeat(43) })).error).toBe('invalid_grant');
    const tokens = await token(form);
    expect([await works(tokens), (await token(form)).error, await works(tokens)]).toEqual([
      true,
      'invalid_grant',
      false,
    ]);
    const raced = (await consent()).form;
    expect((await Promise.all([token(raced), token(raced)])).filter(({ error }) => !error).length).toBeLessThan(2);
  });

  it('a revoked token, whose stream closes', async () => {
    const tokens = await connect();
    const stream = await actor(tokens).with({ accept: 'text/event-stream' }).fetch('/mcp');
    await post('revoke', { body: new URLSearchParams({ client_id: tokens.client_id, token: tokens.refresh_token }) });
    await stream.text();
    expect([stream.status, await works(tokens), (await refresh(tokens)).error]).toEqual([200, false, 'invalid_grant']);
    expect((await t.owner.console.ok('grant_search', { keyword: 'Editor' })).total_count).toBe(0);
  });

  it('a refresh token used as a bearer token, or whatever is read from the database', async () => {
    const { client_id, client_secret } = await register(LOOPBACK, {});
    const { form } = await consent({ client_id });
    const tokens = await token({ ...form, client_secret });
    expect([await works(tokens), await works({ access_token: tokens.refresh_token })]).toEqual([true, false]);
    const stored = JSON.stringify(
      await t.server.sql(
        `SELECT key || encode(payload, 'escape') FROM oauth_record UNION ALL SELECT hash FROM credential`,
      ),
    );
    expect(
      [tokens.access_token, tokens.refresh_token, form.code, client_secret].filter((secret) => stored.includes(secret)),
    ).toEqual([]);
  });
});
