import { afterAll, beforeAll, expect, it } from '@jest/globals';
import { launchBrowser, McpClient, signedInPage, signInLink } from '@remit/testing';
import { Recorder } from '../recorder.js';
import { sharedServer } from '../shared-server.js';

const CANARY = 'canary-7f3a9c-Secret';
const [service, other] = [await Recorder.start(), await Recorder.start()];
const t = sharedServer({ REMIT_EGRESS_ALLOW: `${service.host},${other.host}` });

let browser;
beforeAll(async () => (browser = await launchBrowser()));
afterAll(async () => {
  await browser.close();
  for (const recorder of [service, other]) recorder.stop();
});

const SPEC = `
openapi: 3.1.0
paths:
  /me: { get: { operationId: getAccount, summary: Show the account } }
  /customers:
    get: { operationId: listCustomers, summary: List the customers }
    post:
      operationId: createCustomer
      summary: Add a customer
      requestBody: { content: { application/json: { schema: { properties: { name: { type: string } } } } } }
  /reports: { $ref: reports.yaml }`;
const FILE = { name: 'crm.yaml', mimeType: 'application/yaml', buffer: Buffer.from(SPEC) };

/** Every row of every table, as text. */
async function dump() {
  const tables = await t.server.sql(
    `SELECT format('%I.%I', schemaname, tablename) AS name FROM pg_tables WHERE schemaname !~ '^(pg_|information_)'`,
  );
  const rows = await t.server.sql(tables.map(({ name }) => `SELECT t::text AS row FROM ${name} t`).join(' UNION ALL '));
  return rows.map(({ row }) => row).join('\n');
}

it('takes a secret from a person in the browser to its declared host, and to nowhere else', async () => {
  const agent = await McpClient.connect(t.agent, '2026');
  const auth = { type: 'api_key', name: 'X-Api-Key' };
  const { url } = await agent.ok('connection_ask', { name: 'crm', kind: 'openapi', base_url: service.origin, auth });
  const { page, errors } = await signedInPage(browser, await signInLink(t.server, t.owner.email));
  const seen = [];
  page.on('request', (request) => seen.push(request.url(), request.postData()));
  service.answer = ({ headers }, response) =>
    headers['x-api-key'] === CANARY ? { echo: headers } : void response.writeHead(401).end();

  await page.goto(url);
  await page.locator('input[type=file]').setInputFiles(FILE);
  const [key, save] = [
    page.getByRole('textbox', { name: 'API key' }),
    page.getByRole('button', { name: 'Save and test' }),
  ];
  await key.fill('a mistyped key');
  expect(await save.isDisabled()).toBe(true);
  await page.getByRole('checkbox', { name: service.host }).check();
  await save.click();
  await page.getByText('/me answered 401').waitFor();
  await key.fill(CANARY);
  await save.click();
  await page.getByText('Saved. It works.').waitFor();

  await page.getByRole('link', { name: 'See its operations (3)' }).click();
  for (const [all, level] of [
    ['All reads', 'Allow'],
    ['All writes', 'Ask'],
  ]) {
    await page.getByRole('button', { name: all }).click();
    await page.getByRole('menuitem', { name: level }).click();
    await page.getByRole('radio', { name: level, checked: true }).first().waitFor({ state: 'attached' });
  }
  const [found] = (await agent.ok('tool_search', { keyword: 'get all customers' })).items;
  expect(found).toMatchObject({ name: 'crm_list_customers', effect: 'read', level: 'allow' });
  const listed = await agent.ok('tool_call', { tool: found.name });
  expect([service.last.headers['x-api-key'], listed.body.echo['x-api-key']]).toEqual([CANARY, '[secret]']);

  const { held } = await t.agent.call('crm_create_customer', { name: 'Acme' });
  await page.goto(held.url);
  await page.getByText(`${service.origin}/customers`).waitFor();
  await page.getByRole('button', { name: 'Allow' }).click();
  seen.push(listed, await agent.ok('held_wait', { id: held.id }));
  expect(service.last).toMatchObject({ method: 'POST', body: '{"name":"Acme"}', headers: { 'x-api-key': CANARY } });

  service.answer = (_, response) => void response.writeHead(302, { location: `${other.origin}/` }).end();
  seen.push(await agent.ok('crm_get_account'), await agent.ok('connection_show', { connection: 'crm' }), other.last);
  const everything = JSON.stringify([
    seen,
    await agent.ok('event_search', { per_page: 100 }),
    t.server.output,
    await dump(),
  ]);
  expect(everything).toContain('crm_create_customer');
  for (const encoding of ['utf8', 'hex', 'base64url']) {
    expect(everything.includes(Buffer.from(CANARY).toString(encoding).slice(0, -2))).toBe(false);
  }
  expect(errors).toEqual([]);
  await agent.close();
});

it("links a person's own account by OAuth", async () => {
  const { page, errors } = await signedInPage(browser, await signInLink(t.server, t.owner.email));
  other.answer = ({ url }, response) => {
    if (url === '/token') return { access_token: 'token-of-the-owner' };
    const asked = new URL(url, other.origin).searchParams;
    response.writeHead(302, { location: `${asked.get('redirect_uri')}?code=c&state=${asked.get('state')}` }).end();
  };
  service.reset();
  await page.getByRole('link', { name: 'Connections' }).click();
  await page.getByRole('link', { name: 'Connect a service' }).click();
  await page.getByLabel('Signs in with').selectOption('per_person');
  const fields = {
    ...{ Name: 'crm', 'Address of the API': service.origin, 'Client id': 'remit', 'Client secret': CANARY },
    ...{ 'Authorization URL': `${other.origin}/consent`, 'Token URL': `${other.origin}/token` },
  };
  for (const [name, value] of Object.entries(fields)) await page.getByRole('textbox', { name }).fill(value);
  await page.locator('input[type=file]').setInputFiles(FILE);
  for (const { host } of [service, other]) await page.getByRole('checkbox', { name: host }).check();
  await page.getByRole('button', { name: 'Save and test' }).click();
  await page.getByRole('button', { name: 'Link my account' }).click();
  await page.getByText('Your account is linked').waitFor();
  await page.getByRole('button', { name: 'Test' }).click();
  await page.getByText('It works').waitFor();
  expect([service.last.headers.authorization, errors]).toEqual(['Bearer token-of-the-owner', []]);
});
