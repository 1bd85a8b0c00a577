import { createServer } from 'node:http';
import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { verifyTrail } from '@remit/governance';
import { Actor, eventually, launchBrowser, signedInPage, signIn, signInLink } from '@remit/testing';
import { enter, visit, worker } from '../../../../test/apps.js';
import { previewWith } from '../../../../test/service-app.js';
import { sharedServer } from '../../../../test/shared-server.js';

const OPERATOR = 'operator@example.com';

const outside = createServer((_, response) => response.end('Hello.'));
await new Promise((resolve) => outside.listen(0, '127.0.0.1', resolve));
const outsideHost = `127.0.0.1:${outside.address().port}`;

const t = sharedServer({
  REMIT_OPERATORS: ` ${OPERATOR.toUpperCase()}, second@example.com`,
  REMIT_EGRESS_ALLOW: outsideHost,
  REMIT_METER_SECONDS: '0.2',
});

let operator, browser;
beforeAll(async () => {
  await t.server.remit('workspace', 'create', 'staff', '--owner', OPERATOR);
  [operator, browser] = [await signIn(t.server, OPERATOR), await launchBrowser()];
});
afterAll(() => Promise.all([browser.close(), outside.close()]));

const refusalAt = async (url, headers) => JSON.parse((await visit(url, { headers })).text).error;

it("keeps operators' tools from everyone else, and workspaces' records from operators", async () => {
  const { slug } = t.workspace;
  await t.workspace.invoices(1);
  const credit = { slug, credit: 5 };
  expect((await t.owner.console.call('workspace_plan_set', credit)).error).toBe('not_operator');
  const { token } = await t.server.remit('token', 'create', 'staff', OPERATOR);
  expect((await Actor.withToken(t.server.origin, token).call('workspace_plan_set', credit)).error).toBe('unknown_tool');
  // A session that only a workspace's provider has vouched for.
  const vouched = await signIn(t.server, OPERATOR);
  await t.server.sql(
    `UPDATE credential SET owns_account = false WHERE created_at = (SELECT max(created_at) FROM credential WHERE kind = 'session')`,
  );
  expect((await vouched.call('workspace_plan_set', credit)).error).toBe('not_operator');

  expect((await operator.ok('workspace_plan_set', credit)).balance).toBe('5.00');
  expect((await operator.call('workspace_plan_set', { slug, plan: 'gold' })).message).toContain('The plans are: free');
  expect((await operator.call('record_search', { object: 'invoice', workspace: slug })).error).toBe('not_found');
  const { items } = await t.owner.console.ok('event_search', { tool: 'workspace_plan_set', outcome: 'done' });
  expect(items).toMatchObject([{ person: OPERATOR }]);
  expect((await t.owner.console.call('billing_top_up', { amount: 5 })).message).toContain('takes no cards');
});

it('takes an app and an artifact down from the console, and reinstates them', async () => {
  const { slug } = t.workspace;
  const app = await t.agent.ok('app_create', { name: 'desk' });
  await t.agent.ok('artifact_pull', { name: 'report', kind: 'document' });
  await t.agent.ok('artifact_save', { artifact: 'report' });
  const artifact = await t.owner.console.ok('artifact_access_set', { artifact: 'report', access: 'public' });
  const headers = await enter(app.url, t.owner);

  const { page, errors } = await signedInPage(browser, await signInLink(t.server, OPERATOR));
  await page.getByRole('link', { name: 'Operator' }).click();
  await page.getByRole('cell', { name: t.owner.email }).waitFor();
  if (process.env.SHOTS) await page.screenshot({ path: `${process.env.SHOTS}/tenants.png` });
  await page.getByRole('tab', { name: 'Apps and artifacts' }).click();
  await page.getByRole('searchbox').fill(`${app.url}/some/page`);
  await page.getByRole('link', { name: 'report' }).waitFor({ state: 'detached' });
  await page.getByRole('row', { name: /desk/ }).getByRole('button', { name: 'Take down' }).click();
  await page.getByLabel('Reason').fill('It asks for <b>bank</b> passwords.');
  await page.getByRole('dialog').getByRole('button', { name: 'Take down' }).click();
  await page.getByText('Taken down: It asks for <b>bank</b>').waitFor();
  if (process.env.SHOTS) await page.screenshot({ path: `${process.env.SHOTS}/sites.png` });
  await operator.ok('artifact_takedown', { slug, artifact: 'report', reason: 'A complaint.' });

  expect([await refusalAt(app.url, headers), await refusalAt(artifact.url)]).toEqual(['taken_down', 'taken_down']);
  expect((await t.agent.call('app_fetch', { app: 'desk', path: '/' })).error).toBe('taken_down');
  expect((await t.agent.ok('app_show', { app: 'desk' })).taken_down).toContain('passwords');

  await page.getByRole('button', { name: 'Reinstate' }).click();
  await eventually(async () => (await visit(app.url, { headers })).status === 200);
  await operator.ok('artifact_reinstate', { slug, artifact: 'report' });
  expect((await visit(artifact.url)).status).toBeLessThan(400);
  expect(errors).toEqual([]);
});

it("holds an app to the limits that an operator gives it, and meters the app's own requests", async () => {
  const app = { slug: t.workspace.slug, app: 'desk' };
  const { url } = await t.agent.ok('app_create', { name: 'desk' });
  const source = worker(`
    if (pathname === '/out') return fetch('http://${outsideHost}/');
    if (pathname === '/loop') for (;;);
    const kept = Array.from({ length: 12 }, () => new Array(1_000_000).fill(0.5));
    return new Response(String(kept.length));`);
  await previewWith(t.workspace, 'desk', { 'src/index.ts': source });
  await t.owner.console.ok('app_promote', { app: 'desk', branch: 'work' });
  const headers = await enter(url, t.owner);
  expect((await visit(url, { headers })).text).toBe('12');
  expect((await visit(`${url}/out`, { headers })).text).toBe('Hello.');

  await operator.ok('app_limits_set', { ...app, memory_mb: 64, seconds: 3 });
  expect((await visit(url, { headers })).status).toBeGreaterThanOrEqual(500);
  await operator.ok('app_limits_set', { ...app, seconds: 3, requests_per_minute: 2 });
  await visit(`${url}/loop`, { headers });
  await eventually(
    async () => (await t.agent.ok('app_log_search', { app: 'desk', keyword: 'stuck for 3 s' })).items[0],
  );
  expect((await visit(url, { headers })).text).toBe('12');
  expect(await refusalAt(url, headers)).toBe('rate_limited');

  const outbound = await t.agent.ok('usage_search', { by: 'app', meter: 'outbound_calls' });
  expect(outbound.items).toEqual([{ app: 'desk', meter: 'outbound_calls', quantity: 1, cost: '0.00' }]);
});

describe('erasure', () => {
  /** The tables in which the text occurs. */
  async function tablesWith(text) {
    const tables = await t.server.sql(`SELECT tablename FROM pg_tables WHERE schemaname = 'public'`);
    const selects = tables.map(
      ({ tablename: name }) => `SELECT '${name}' AS name FROM ${name} t WHERE t::text ILIKE $1`,
    );
    return (await t.server.sql(selects.join(' UNION '), [`%${text}%`])).map(({ name }) => name);
  }

  it('leaves no name or address, and keeps history and a trail that verifies', async () => {
    const [email, name] = ['a.leaver+x@example.com', 'Leaving Person'];
    const [id] = await t.workspace.invoices(1);
    await t.owner.console.ok('member_invite', { emails: [email, `not.${email}`], role: 'viewer' });
    const { token } = await t.owner.console.ok('workspace_scim_set');
    const user = { schemas: ['urn:ietf:params:scim:schemas:core:2.0:User'], userName: email, displayName: name };
    await Actor.withToken(t.server.origin, token).fetch('/scim/v2/Users', {
      method: 'POST',
      body: JSON.stringify(user),
    });
    await t.workspace.allow(
      await t.agent.held('member_role_set', { member: email, role: 'builder', idempotency_key: 'k' }),
    );
    const agent = Actor.withToken(
      t.server.origin,
      (await t.server.remit('token', 'create', t.workspace.slug, email)).token,
    );
    const session = await signIn(t.server, email);
    await agent.ok('record_update', { object: 'invoice', id, values: { status: 'paid' } });
    await agent.ok('app_create', { name: 'theirs' });
    expect(await tablesWith(name)).toEqual(expect.arrayContaining(['member', 'version', 'exec']));
    const trail = () => t.server.sql('SELECT e::text FROM event e WHERE seq <= $1 ORDER BY seq', [last]);
    const [{ last }] = await t.server.sql('SELECT max(seq) AS last FROM event');
    const before = await trail();

    await operator.ok('user_erase', { email, dry_run: true });
    await agent.ok('server_ping');
    const erased = await operator.ok('user_erase', { email: email.toUpperCase() });
    // Another person's address ends with theirs, and is left whole.
    expect(await tablesWith(`not.${email}`)).toContain('invitation');
    const theirOwn = await Promise.all([`"${email}`, `,${email}`, ` ${email}`, `(${email}`, name].map(tablesWith));
    expect(theirOwn.flat()).toEqual([]);
    for (const caller of [agent, session]) expect((await caller.call('server_ping')).status).toBe('unauthenticated');
    const history = await t.agent.ok('version_search', { uri: `remit://records/invoice/${id}` });
    expect(JSON.stringify(history.items[0])).toContain(`${erased.id}@erased.invalid`);
    expect(await trail()).toEqual(before);
    const { jsonl } = await t.owner.console.ok('audit_export');
    expect(jsonl).toContain(erased.id);
    await verifyTrail(jsonl.trimEnd().split('\n'));
    await expect(t.server.sql(`UPDATE version SET state = '{}'`)).rejects.toThrow('append-only');
  });

  it('leaves no workspace without an owner', async () => {
    const answer = await operator.call('user_erase', { email: t.owner.email });
    expect(answer).toMatchObject({ error: 'last_owner', message: expect.stringContaining(t.workspace.slug) });
    await t.agent.ok('server_ping');
  });
});

it("attaches an agent's calls to its feedback, which an admin reviews in the console", async () => {
  const member = await t.workspace.add('member');
  await member.agent.call('record_search', { object: 'nothing' });
  await t.agent.ok('object_search');
  const text = 'No tool lists <img src=x onerror=alert(1)> objects.';
  const { id, calls } = await member.agent.ok('feedback_create', { kind: 'problem', text });
  expect(calls.filter(({ tool }) => tool.endsWith('_search'))).toMatchObject([
    { tool: 'record_search', refusal: 'not_found' },
  ]);
  const other = await t.workspace.add('builder');
  expect((await other.agent.call('feedback_show', { id })).error).toBe('not_found');
  expect((await other.agent.ok('feedback_search')).total_count).toBe(0);

  const { page, errors } = await signedInPage(browser, await signInLink(t.server, t.owner.email));
  await page.getByRole('link', { name: '1 item of feedback to review' }).click();
  await page.getByText(text).waitFor();
  await page.getByRole('button', { name: 'Calls before it' }).click();
  await page.getByRole('cell', { name: 'not_found' }).waitFor();
  await page.getByLabel('Note').fill('Use object_search.');
  if (process.env.SHOTS) await page.screenshot({ path: `${process.env.SHOTS}/feedback.png` });
  await page.getByRole('button', { name: 'Dismiss' }).click();
  await page.getByText('No feedback here').waitFor();
  expect((await member.agent.ok('feedback_search')).items).toMatchObject([
    { verdict: 'dismissed', note: 'Use object_search.', reviewer: t.owner.email },
  ]);
  expect(errors).toEqual([]);
});
