import { once } from 'node:events';
import { createServer } from 'node:http';
import { afterAll, expect, it, jest } from '@jest/globals';
import {
  Actor,
  DESKTOP,
  ERAS,
  eventually,
  IdentityProvider,
  launchBrowser,
  Mailbox,
  signedInPage,
  signInLink,
} from '@remit/testing';
import { sharedServer } from '../shared-server.js';

const [browser, mailbox, provider] = await Promise.all([launchBrowser(), Mailbox.open(), IdentityProvider.open()]);
const callback = createServer((_, response) => response.end('Connected'));
await once(callback.listen(0, '127.0.0.1'), 'listening');
afterAll(() => Promise.all([browser.close(), mailbox.close(), provider.close(), callback.close()]));

// The test's provider warns that it keeps its state in memory.
jest.spyOn(console, 'warn').mockImplementation(() => undefined);

const t = sharedServer({ SMTP_URL: mailbox.url, REMIT_EGRESS_ALLOW: provider.host });

const press = (scope, name) => scope.getByRole('button', { name, exact: true }).click();
const open = async ({ email } = t.owner) => signedInPage(browser, await signInLink(t.server, email));

async function followMail(page, email) {
  await page.goto(/http\S+/.exec((await mailbox.latestTo(email)).text)[0]);
  await press(page, 'Sign in');
}

/** The console would notice and reload itself, so the page leaves it first. */
async function forgetSignIn(page) {
  await page.goto(`${t.server.origin}/health`);
  await page.context().clearCookies();
}

async function sdkOf(era) {
  if (era === '2026') {
    return {
      ...(await import('@modelcontextprotocol/client')),
      options: { versionNegotiation: { mode: { pin: '2026-07-28' } } },
    };
  }
  return {
    ...(await import('@modelcontextprotocol/sdk/client/index.js')),
    ...(await import('@modelcontextprotocol/sdk/client/streamableHttp.js')),
  };
}

/** What an application gives the SDK: a place for what it learns, and a browser. */
function application(page) {
  const kept = {};
  const slot = (name, save) => ({ [name]: () => kept[name], [save]: (value) => void (kept[name] = value) });
  return {
    kept,
    redirectUrl: `http://127.0.0.1:${callback.address().port}/callback`,
    clientMetadata: {
      client_name: 'SDK client',
      redirect_uris: ['http://127.0.0.1/callback'],
      token_endpoint_auth_method: 'none',
    },
    ...{ ...slot('clientInformation', 'saveClientInformation'), ...slot('tokens', 'saveTokens') },
    ...{ ...slot('codeVerifier', 'saveCodeVerifier'), ...slot('discoveryState', 'saveDiscoveryState') },
    redirectToAuthorization: (url) => page.goto(url.href),
  };
}

it.each(ERAS)('goes from a bare 401 through sign-in and consent to a tool call, with the SDK of %s', async (era) => {
  const { email } = await t.workspace.add('builder');
  await t.owner.console.ok('grant_issue', { name: 'Agents', member: email });
  const page = await browser.newPage({ viewport: DESKTOP });
  const { Client, StreamableHTTPClientTransport, options } = await sdkOf(era);
  const authProvider = application(page);
  const transport = () => new StreamableHTTPClientTransport(new URL('/mcp', t.server.origin), { authProvider });
  const client = () => new Client({ name: 'journey', version: '1' }, options);

  const first = transport();
  await expect(client().connect(first)).rejects.toThrow(/unauthorized/i);
  await page.getByLabel('Email address').fill(email);
  await press(page, 'Email me a link');
  await followMail(page, email);
  await page.getByRole('heading', { name: 'Let SDK client act for you?' }).waitFor();
  await page.getByText(authProvider.redirectUrl).waitFor();
  expect(await page.getByLabel(/in its own window/).isChecked()).toBe(false);
  await page.getByLabel('It may').selectOption('Only read');
  await press(page, 'Allow');
  await page.waitForURL(`${authProvider.redirectUrl}?*`);
  const { searchParams } = new URL(page.url());
  await first.finishAuth(era === '2026' ? searchParams : searchParams.get('code'));

  const connected = client();
  await connected.connect(transport());
  const whoami = async () => (await connected.callTool({ name: 'user_whoami', arguments: {} })).structuredContent.data;
  expect(await whoami()).toMatchObject({ person: { email }, grant: { name: 'SDK client', effect: 'read' } });

  // When its access token runs out, the client gets the next by itself.
  const { access_token } = authProvider.kept.tokens;
  await t.server.sql(`UPDATE credential SET expires_at = now() WHERE kind = 'token' AND expires_at IS NOT NULL`);
  expect([(await whoami()).person.email, authProvider.kept.tokens.access_token === access_token]).toEqual([
    email,
    false,
  ]);
  await connected.close();
});

it('adds a passkey, signs in with it, and confirms a widening answer with it', async () => {
  const { page, errors } = await open();
  const devtools = await page.context().newCDPSession(page);
  await devtools.send('WebAuthn.enable');
  await devtools.send('WebAuthn.addVirtualAuthenticator', {
    options: {
      protocol: 'ctap2',
      transport: 'internal',
      hasResidentKey: true,
      hasUserVerification: true,
      isUserVerified: true,
    },
  });
  await page.goto(`${t.server.origin}/account`);
  await press(page, 'Add a passkey');
  await page.getByText('not used yet').waitFor();

  const { held } = await t.agent.call('tool_level_set', { tool: 'record_archive', level: 'allow' });
  await forgetSignIn(page);
  await page.goto(held.url);
  await press(page, 'Use a passkey');
  await press(page, 'Allow with passkey');
  await page.getByText('Allowed and applied').waitFor();
  expect(errors).toEqual([]);
});

it('sets single sign-on up, and a newcomer joins through it', async () => {
  const { page, errors } = await open();
  await t.owner.console.ok('group_create', { name: 'Finance' });
  await page.goto(`${t.server.origin}/settings`);
  const form = page.getByRole('region', { name: 'Single sign-on' });
  await provider.serve(await form.getByLabel('Redirect URI').innerText());
  await form.getByLabel('Issuer').fill(provider.issuer);
  await form.getByLabel('Client id').fill(IdentityProvider.CLIENT.client_id);
  await form.getByLabel('Client secret').fill(IdentityProvider.CLIENT.client_secret);
  await form.getByLabel(/^Domains/).fill('example.com');
  await form.getByLabel(/^Value = group/).fill('cn=finance = Finance');
  await press(form, 'Save');
  await form.getByLabel('Sign-on address').waitFor();

  provider.next = { sub: '1', email: 'joiner@example.com', groups: ['cn=finance'] };
  const joiner = await browser.newPage({ viewport: DESKTOP });
  await joiner.goto(`${t.server.origin}/members/groups`);
  await joiner.getByText('Use single sign-on').click();
  await joiner.getByLabel(/short name/).fill(t.workspace.slug);
  await press(joiner, 'Continue');
  await joiner.getByRole('region', { name: 'Finance' }).getByText('joiner@example.com').waitFor();

  // The owner had an account before, and so shows once that it is theirs.
  provider.next = { sub: '2', email: t.owner.email };
  await forgetSignIn(page);
  await page.goto(`${t.server.origin}/sso/${t.workspace.slug}?then=/account`);
  await press(page, 'Email me a link');
  await followMail(page, t.owner.email);
  await press(page, 'Link my account');
  await page.getByRole('heading', { name: 'Your account' }).waitFor();
  expect(errors).toEqual([]);
});

it('invites someone, issues them a connection, and gives a service account a token', async () => {
  const email = 'invited@example.com';
  const { page, errors } = await open();
  const dialog = page.getByRole('dialog');
  await page.goto(`${t.server.origin}/members`);
  await press(page, 'Invite');
  await dialog.getByLabel('Email addresses').fill(`"Person, Invited" <${email}>;`);
  await press(dialog, 'Send invitations');
  const invited = await browser.newPage({ viewport: DESKTOP });
  await followMail(invited, email);
  await press(invited, 'Join');
  await invited.getByRole('navigation').getByText('Connect a client').click();
  await invited.getByText('Ask one for yours').waitFor();

  await page.goto(`${t.server.origin}/connect`);
  await press(page, 'Issue a connection');
  await dialog.getByPlaceholder('Email address').fill(email);
  await dialog.getByLabel('It may').selectOption('Only read');
  await press(dialog, 'Issue');
  await page.getByRole('heading', { name: 'Issued connections' }).waitFor();
  const clientIn = async (shown) => Actor.withToken(t.server.origin, /remit_[\w-]+/.exec(await shown.innerText())[0]);
  await invited.reload();
  await press(invited, 'Create connection');
  expect((await (await clientIn(invited.getByLabel('Connection settings'))).ok('user_whoami')).grant.effect).toBe(
    'read',
  );

  await page.goto(`${t.server.origin}/members/service-accounts`);
  await press(page, 'New service account');
  await dialog.getByLabel('Name').fill('nightly-import');
  await press(dialog, 'Create');
  await press(page, 'New token');
  await press(dialog, 'Issue');
  const job = await clientIn(dialog.getByLabel('Token', { exact: true }));
  await eventually(async () => (await job.ok('user_whoami')).person.name === 'nightly-import');
  expect(errors).toEqual([]);
});
