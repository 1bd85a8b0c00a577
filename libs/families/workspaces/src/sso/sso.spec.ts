import { afterAll, beforeEach, expect, it, jest } from '@jest/globals';
import { sealTo } from '@remit/platform';
import { Actor, IdentityProvider, signInLink, SoftPasskey, TestWorkspace, Visitor } from '@remit/testing';
import { sharedServer } from '../../../../../test/shared-server.js';

const provider = await IdentityProvider.open();
afterAll(() => provider.close());

// The test's provider warns that it keeps its state in memory.
jest.spyOn(console, 'warn').mockImplementation(() => undefined);

const t = sharedServer({ REMIT_EGRESS_ALLOW: provider.host });
const { client_id, client_secret } = IdentityProvider.CLIENT;

async function sealed({ owner }, secret) {
  return sealTo((await owner.console.ok('workspace_show')).public_key, secret, 'sso client secret');
}

let domain;
beforeEach(async () => {
  domain = `${t.workspace.slug}.example.com`;
  const settings = { issuer: provider.issuer, client_id, domains: [`@${domain.toUpperCase()}`] };
  const sealed_client_secret = await sealed(t.workspace, client_secret);
  await provider.serve(
    (await t.owner.console.ok('workspace_sso_set', { ...settings, sealed_client_secret })).redirect_uri,
  );
});

async function signOn(claims, visitor = new Visitor(t.server.origin)) {
  provider.next = { sub: claims.email, ...claims };
  const response = await visitor.visit(`/sso?workspace=${t.workspace.slug}`);
  return { visitor, status: response.status, text: await response.text(), reach: await reachOf(visitor) };
}

const reachOf = async ({ console }) => (await console.call('user_whoami')).data?.workspaces.map(({ slug }) => slug);
const memberLike = async (keyword) => (await t.owner.console.ok('member_search', { keyword })).items[0];

async function signedIn(email) {
  const visitor = new Visitor(t.server.origin);
  await visitor.send(await signInLink(t.server, email), {});
  return visitor;
}

async function link(email, visitor) {
  const { text } = await signOn({ email }, visitor);
  const [, ticket] = /name="ticket" value="([^"]+)"/.exec(text);
  await visitor.visit(`/sso/${t.workspace.slug}/link`, new URLSearchParams({ ticket }));
  return ticket;
}

it('lets people of its domains join, and keeps their mapped groups as the provider says', async () => {
  for (const name of ['Finance', 'Manual']) await t.owner.console.ok('group_create', { name });
  await t.owner.console.ok('workspace_sso_set', { groups: { 'cn=fin': 'finance' } });
  const email = `new@${domain}`;
  expect((await signOn({ email, name: 'Newcomer', groups: ['cn=fin', 'Manual'] })).reach).toEqual([t.workspace.slug]);
  expect(await memberLike(email)).toMatchObject({ name: 'Newcomer', role: 'member', groups: ['Finance'] });

  await t.owner.console.ok('group_member_add', { group: 'Manual', members: [email] });
  await signOn({ sub: email, email: `renamed@${domain}` });
  expect((await memberLike(email)).groups).toEqual(['Manual']);
  expect(JSON.stringify(await t.owner.console.ok('event_search'))).toContain('single sign-on');
});

it('signs on at once whom its own directory has provisioned, and nobody whose account is older', async () => {
  const { token } = await t.owner.console.ok('workspace_scim_set');
  const [fresh, older] = [`fresh-${t.workspace.slug}@example.com`, (await TestWorkspace.create(t.server)).owner.email];
  for (const userName of [fresh, older]) {
    const body = JSON.stringify({ schemas: ['urn:ietf:params:scim:schemas:core:2.0:User'], userName });
    await Actor.withToken(t.server.origin, token).fetch('/scim/v2/Users', { method: 'POST', body });
  }
  expect((await signOn({ email: fresh })).reach).toEqual([t.workspace.slug]);
  expect(await signOn({ email: older })).toMatchObject({
    reach: undefined,
    text: expect.stringContaining('Is this your account?'),
  });

  // An invitation from elsewhere may be forwarded, so it does not sign in someone who has a workspace.
  await (await TestWorkspace.create(t.server)).owner.console.ok('member_invite', { emails: [fresh], role: 'viewer' });
  expect(await t.server.sql(`SELECT FROM credential WHERE kind = 'welcome'`)).toEqual([]);
});

it('turns away another domain, an unverified address, and someone who was removed', async () => {
  const email = `leaver@${domain}`;
  await signOn({ email });
  await t.owner.console.ok('member_archive', { member: email });
  const claims = [
    { email },
    { email, sub: 'another' },
    { email: 'a@elsewhere.example' },
    { email: `b@${domain}`, email_verified: false },
  ];
  for (const each of claims) expect(await signOn(each)).toMatchObject({ status: 403, reach: undefined });
});

it('never signs on to an existing account until its holder has linked it', async () => {
  const { email } = t.owner;
  expect(await signOn({ email })).toMatchObject({ status: 403, reach: undefined });
  const colleague = await t.workspace.add('admin');
  expect((await signOn({ email }, await signedIn(colleague.email))).text).not.toContain('ticket');

  const ticket = await link(email, await signedIn(email));
  const replayed = await (
    await signedIn(colleague.email)
  ).send(`/sso/${t.workspace.slug}/link`, new URLSearchParams({ ticket }));
  expect(replayed.status).toBe(410);
  expect((await signOn({ email })).reach).toEqual([t.workspace.slug]);
  expect((await signOn({ email, sub: 'another' })).reach).toBeUndefined();
});

it('opens its own workspace and nothing else of the account, even of an account that it made', async () => {
  const email = `shared@${domain}`;
  const { visitor } = await signOn({ email });
  const [other, inviting] = [await TestWorkspace.create(t.server), await TestWorkspace.create(t.server)];
  const holder = await other.add('owner', email);
  const { invitations } = await inviting.owner.console.ok('member_invite', { emails: [email], role: 'admin' });
  const response = await new SoftPasskey(holder.console).registration();

  expect(await reachOf(visitor)).toEqual([t.workspace.slug]);
  expect(await visitor.console.ok('user_show')).toMatchObject({ invitations: [], awaiting_sign_on: [] });
  const attempts = [
    ['member_search', { workspace: other.slug }],
    ['passkey_add', { response }],
    ['invitation_accept', { invitation: invitations[0].id }],
    ['workspace_create', { name: 'Theirs', slug: 'theirs' }],
  ];
  const errors = await Promise.all(attempts.map(async (call) => (await visitor.console.call(...call)).error));
  expect(errors).toEqual(['not_found', 'forbidden', 'forbidden', 'forbidden']);
  await visitor.console.ok('user_logout', { everywhere: true });
  expect((await holder.console.call('server_ping')).status).toBe('done');
});

it('does not put someone who is signed in into another account', async () => {
  const other = await TestWorkspace.create(t.server);
  const attempt = await signOn({ email: `decoy@${domain}` }, await signedIn(other.owner.email));
  expect(attempt).toMatchObject({ status: 403, reach: [other.slug] });
});

it('leaves no earlier cookie of the browser working after a sign-out', async () => {
  const email = `twice@${domain}`;
  const { visitor } = await signOn({ email });
  const earlier = visitor.console;
  await signOn({ email }, visitor);
  await visitor.console.ok('user_logout');
  expect((await earlier.call('server_ping')).status).toBe('unauthenticated');
});

it('takes no answer that arrives after the provider was turned off', async () => {
  const off = async () => {
    await t.owner.console.ok('workspace_sso_set', { enabled: false });
    return { sub: 'late', email: `late@${domain}` };
  };
  provider.next = { sub: 'late', then: (resolve) => off().then(resolve) };
  const visitor = new Visitor(t.server.origin);
  const { status } = await visitor.visit(`/sso/${t.workspace.slug}`);
  expect([status, await reachOf(visitor)]).toEqual([410, undefined]);
});

it('takes an answer only at the address and in the browser that asked', async () => {
  const visitor = new Visitor(t.server.origin);
  await visitor.send(`/sso/${t.workspace.slug}`);
  expect((await visitor.send('/sso/development/callback?code=c&state=s')).status).toBe(410);
  expect((await visitor.send(`/sso/${t.workspace.slug}/callback?code=c&state=s`)).status).toBe(410);
  await visitor.send(`/sso/${t.workspace.slug}`);
  expect((await visitor.send(`/sso/${t.workspace.slug}/callback?code=c&state=s`)).status).toBe(403);
});

it('when required, closes the console to all but owners until they sign on', async () => {
  const { email, agent } = await t.workspace.add('admin');
  const other = await TestWorkspace.create(t.server);
  await other.add('viewer', email);
  await t.owner.console.ok('workspace_policy_set', { sso_required: true });
  const visitor = await signedIn(email);
  expect([await reachOf(visitor), (await visitor.console.ok('user_show')).awaiting_sign_on]).toEqual([
    [other.slug],
    [t.workspace.slug],
  ]);
  await link(email, visitor);
  expect(await reachOf(visitor)).toEqual([other.slug, t.workspace.slug].sort());
  await agent.ok('member_search');
  expect((await t.owner.console.call('workspace_sso_set', { enabled: false })).error).toBe('in_use');
  expect((await other.owner.console.call('workspace_policy_set', { sso_required: true })).error).toBe('invalid');
});

it('takes only a sealed secret and a public issuer, and forgets secret and sessions with the issuer', async () => {
  const set = (change) => t.owner.console.call('workspace_sso_set', change);
  const { visitor } = await signOn({ email: `new@${domain}` });
  expect((await set({ sealed_client_secret: client_secret })).error).toBe('not_sealed');
  expect((await set({ issuer: t.server.origin })).message).toContain('REMIT_EGRESS_ALLOW');
  expect((await set({ issuer: `${provider.issuer}/other` })).data.confidential).toBe(false);
  expect(await reachOf(visitor)).toBeUndefined();
});
