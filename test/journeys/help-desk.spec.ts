import { afterAll, beforeAll, expect, it } from '@jest/globals';
import { launchBrowser, McpClient, signedInPage, signIn, signInLink, TestServer, TestWorkspace } from '@remit/testing';
import Stripe from 'stripe';
import { enter, visit } from '../apps.js';
import { sealFor } from '../secrets.js';

const app = 'help-desk';
const OPERATOR = 'operator@example.com';
const SIGNING_SECRET = 'whsec_of_this_journey';
const TITLE = 'Printer shows <img src=x onerror=alert(1)>';

let server, workspace, agent, browser, page, errors, url;

beforeAll(async () => {
  server = await TestServer.start({ env: { REMIT_WAIT_SECONDS: '45', REMIT_OPERATORS: OPERATOR } });
  workspace = await TestWorkspace.create(server);
  [agent, browser] = await Promise.all([McpClient.connect(workspace.owner.agent, '2026'), launchBrowser()]);
  ({ page, errors } = await signedInPage(browser, await signInLink(server, workspace.owner.email)));
});

afterAll(async () => {
  await Promise.all([agent?.close(), browser?.close()]);
  await server.stop();
});

/** Makes a call that waits for a person, who allows it. */
async function allowed(tool, params, where = workspace) {
  const answer = await where.allow(await where.owner.agent.held(tool, params));
  expect(answer).toMatchObject({ status: 'done' });
  return answer.data;
}

/** Makes generator calls on a branch, and has a person allow its promotion. */
async function ship(branch, calls) {
  await agent.ok('app_branch_create', { app, branch });
  for (const [tool, params] of calls) await agent.ok(tool, { app, branch, ...params });
  await agent.ok('app_preview', { app, branch });
  return allowed('app_promote', { app, branch });
}

async function fill(on, values, button = 'Save') {
  for (const [label, value] of Object.entries(values)) await on.getByLabel(label, { exact: true }).fill(value);
  await on.getByRole('button', { name: button }).click();
}

const tickets = async (caller = agent) =>
  JSON.parse((await caller.ok('app_fetch', { app, path: '/api/tickets?sort=id' })).body).items;

it('an agent builds a help desk with generator calls alone, and a person promotes it', async () => {
  ({ url } = await agent.ok('app_create', { name: app }));
  const ticket = ['title:string:required', 'details:text', 'status:choice(open,waiting,closed):default=open'];
  await ship('build', [
    ['app_add', { part: 'storage' }],
    ['app_model_create', { name: 'customer', attributes: ['name:string:required', 'email:email:unique'] }],
    ['app_model_create', { name: 'ticket', attributes: [...ticket, 'customer:references', 'photo:file', 'by:owner'] }],
    ['app_schedule_create', { name: 'nightly', cron: '0 3 * * *', time_zone: 'Europe/Berlin' }],
    ['app_webhook_create', { service: 'stripe', verify: 'stripe', secret: 'STRIPE_WEBHOOK_SECRET' }],
    ['app_namespace_create', { name: 'staff', sign_in: ['workspace'], title: 'Help desk' }],
    ['app_page_create', { name: 'tickets', path: '/tickets', namespace: 'staff', model: 'ticket' }],
    ['app_page_create', { name: 'customers', path: '/customers', namespace: 'staff', model: 'customer' }],
    ['app_namespace_create', { name: 'portal', sign_in: ['password'] }],
    ['app_page_create', { name: 'requests', path: '/requests', namespace: 'portal', model: 'ticket' }],
  ]);
  expect(await agent.ok('app_model_show', { app, branch: 'main', name: 'ticket' })).toMatchObject({
    same_in_production: true,
  });
  await page.goto(`${server.origin}/apps/${app}?tab=Structure`);
  await page.getByRole('article', { name: 'ticket', exact: true }).getByText('→ customer').waitFor();
  await page.getByRole('article', { name: 'portal' }).getByRole('link', { name: '/portal/requests' }).waitFor();
});

it('a member works in it, and a customer signs in to see only their own', async () => {
  page.on('dialog', (dialog) => errors.push(dialog.message()));
  await page.goto(url);
  await page.getByRole('link', { name: 'Customers' }).click();
  await page.getByRole('link', { name: 'New customer' }).click();
  await fill(page, { Name: 'Acme', Email: 'it@example.com' });
  await page.getByRole('link', { name: 'Tickets' }).click();
  await page.getByRole('link', { name: 'New ticket' }).click();
  await page.getByLabel('Customer').selectOption('Acme');
  await page
    .getByLabel('Photo')
    .setInputFiles({ name: 'tray ü.txt', mimeType: 'text/plain', buffer: Buffer.from('Jam') });
  await fill(page, { Title: TITLE });
  await page.getByRole('heading', { name: TITLE }).waitFor();
  const [download] = await Promise.all([page.waitForEvent('download'), page.getByText('tray ü.txt').click()]);
  expect(String(await (await download.createReadStream()).toArray())).toBe('Jam');

  await page.goto(`${url}/portal/accounts`);
  await fill(page, { Name: 'Acme IT', Email: 'it@example.com' }, 'Issue a password');
  const password = await page.getByRole('status').locator('code').textContent();
  await allowed('app_access_set', { app, access: 'public' });

  const customer = await browser.newPage();
  await customer.goto(url);
  await fill(customer, { Email: 'it@example.com', Password: 'a wrong one' }, 'Sign in');
  await customer.getByRole('alert').waitFor();
  await fill(customer, { Password: password }, 'Sign in');
  await customer.getByText('There are no tickets yet.').waitFor();
  await customer.getByRole('link', { name: 'New ticket' }).click();
  await fill(customer, { Title: 'No invoice' });
  await customer.getByRole('heading', { name: 'No invoice' }).waitFor();
  expect((await customer.goto(`${url}/portal/requests/1`)).status()).toBe(404);
  expect((await visit(`${url}/api/tickets`)).status).toBe(401);
  await customer.close();

  await page.goto(`${url}/staff/tickets`);
  await fill(page, { Keyword: 'invoice' }, 'Search');
  await page.getByText('1 ticket', { exact: true }).waitFor();
  expect(errors).toEqual([]);
});

it("it takes an event that Stripe's library signed, and runs its schedule", async () => {
  const sealed = await sealFor(agent, 'STRIPE_WEBHOOK_SECRET', SIGNING_SECRET, []);
  await workspace.owner.console.ok('app_setting_set', { app, ...sealed });
  const webhook = await agent.ok('app_webhook_show', { app, branch: 'main', service: 'stripe' });
  const payload = JSON.stringify({ id: 'evt_paid', type: 'invoice.paid', data: { object: { id: 'in_1' } } });
  const deliver = async (secret) => {
    const headers = { 'stripe-signature': Stripe.webhooks.generateTestHeaderString({ payload, secret }) };
    return (await visit(webhook.url, { method: 'POST', headers, body: payload })).status;
  };
  expect([await deliver('whsec_other'), await deliver(SIGNING_SECRET)]).toEqual([401, 200]);
  expect((await agent.ok('app_webhook_delivery_search', { app })).items).toMatchObject([
    { service: 'stripe', status: 'handled' },
  ]);
  const run = await agent.ok('app_schedule_trigger', { app, name: 'nightly' });
  expect(JSON.stringify(await agent.ok('app_schedule_run_show', { app, id: run.id }))).toContain('nightly was due');
});

it('an agent calls one of its operations through tool_call', async () => {
  const call = { tool: 'help_desk_create_ticket', params: { title: 'From an agent', customer_id: 1 } };
  expect(await agent.call('tool_call', call)).toMatchObject({ error: 'unknown_tool' });
  await workspace.setLevel('help_desk_*', 'allow');
  expect(await agent.ok('tool_call', call)).toMatchObject({ status: 201, body: { id: 3, by: workspace.owner.email } });
  const found = await agent.ok('tool_call', { tool: 'help_desk_list_tickets', params: { keyword: 'agent' } });
  expect(found.body.items).toMatchObject([{ id: 3, status: 'open' }]);
});

it('a rename loses no row', async () => {
  const before = await tickets();
  expect(before).toHaveLength(3);
  await ship('rename', [['app_model_change', { name: 'ticket', change: 'rename', args: ['title', 'subject'] }]]);
  expect(await tickets()).toEqual(before.map(({ title, ...rest }) => ({ subject: title, ...rest })));
  await page.goto(`${url}/staff/tickets`);
  await page.getByRole('link', { name: 'Subject' }).click();
  await page.getByRole('cell', { name: TITLE }).waitFor();
});

it('it is published, reviewed, and installed in a second workspace with data of its own', async () => {
  const { id: listing } = await allowed('app_publish', { app });
  await workspace.add('viewer', OPERATOR);
  const review = { slug: workspace.slug, app, deployment: 3, verdict: 'pass' };
  await (await signIn(server, OPERATOR)).ok('app_review', review);

  const second = await TestWorkspace.create(server);
  expect((await second.owner.agent.ok('app_public_search')).items).toMatchObject([{ id: listing }]);
  await allowed('app_install', { listing }, second);
  const installed = (await second.owner.agent.ok('app_show', { app })).url;
  expect(await tickets(second.owner.agent)).toEqual([]);
  const body = JSON.stringify({ subject: 'Theirs' });
  await visit(`${installed}/api/tickets`, { method: 'POST', headers: await enter(installed, second.owner), body });
  expect(await tickets(second.owner.agent)).toMatchObject([{ id: 1, subject: 'Theirs' }]);
  expect(await tickets()).not.toContainEqual(expect.objectContaining({ subject: 'Theirs' }));
});
