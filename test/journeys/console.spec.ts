import { afterAll, beforeAll, expect, it } from '@jest/globals';
import { Actor, eventually, launchBrowser, PHONE, signedInPage, signInLink, TestWorkspace } from '@remit/testing';
import { sharedServer } from '../shared-server.js';

const t = sharedServer();

let browser;
beforeAll(async () => {
  browser = await launchBrowser();
});
afterAll(() => browser.close());

const open = async () => signedInPage(browser, await signInLink(t.server, t.owner.email));

it('connects a client with the line that it shows, and revokes it', async () => {
  const { page, errors } = await open();
  await page.getByRole('navigation').getByText('Connect a client').click();
  await page.getByRole('button', { name: 'Create connection' }).click();
  const [, url, token] = /claude mcp add --transport http remit (\S+) --header "Authorization: Bearer (\S+)"/.exec(
    await page.getByLabel('Connection settings').innerText(),
  );
  const client = Actor.withToken(t.server.origin, token);
  expect([url, (await client.ok('user_whoami')).grant.name]).toEqual([`${t.server.origin}/mcp`, 'Claude Code']);

  await page
    .getByRole('row', { name: /Claude Code/ })
    .getByRole('button', { name: 'Revoke' })
    .click();
  await page.getByRole('dialog').getByRole('button', { name: 'Revoke' }).click();
  await eventually(async () => (await client.call('server_ping')).status === 'unauthenticated');
  expect(errors).toEqual([]);
});

it('sets a level, shows records as text, and shows the calls in the audit trail', async () => {
  const [id] = await t.workspace.invoices(60);
  const markup = '<img src=x onerror="document.title=1">';
  await t.agent.ok('record_update', { object: 'invoice', id, values: { note: markup } });
  const { page, errors } = await open();

  await page.getByRole('link', { name: 'Tool levels' }).click();
  await page.getByRole('searchbox').fill('record_update');
  await page.getByRole('radiogroup', { name: 'Level of record_update' }).getByText('Deny').click();
  await eventually(async () => (await t.agent.call('record_update')).error === 'unknown_tool');

  await page.getByRole('link', { name: 'Objects' }).click();
  await page.getByRole('link', { name: /invoice/ }).click();
  await page.getByRole('cell', { name: markup }).waitFor();
  await page.getByRole('searchbox').fill('inv-57');
  await page.getByRole('cell', { name: '570.50' }).waitFor();

  await page.getByRole('link', { name: 'Audit trail' }).click();
  await page.getByRole('row', { name: /Test agent.*record_bulk_insert invoice Done.* 60/ }).waitFor();
  expect(errors).toEqual([]);
});

it("leads from a held call's link through sign-in to that call, in whichever workspace it is", async () => {
  const other = await TestWorkspace.create(t.server);
  const [first, last] = [t.workspace, other].sort((a, b) => a.slug.localeCompare(b.slug));
  const { agent, email } = await last.add('builder');
  await first.add('viewer', email);
  const { held } = await agent.call('record_archive', { object: 'invoice', ids: await last.invoices(30) });

  const page = await browser.newPage({ viewport: PHONE });
  await page.goto(held.url);
  await page.getByRole('heading', { name: 'Sign in' }).waitFor();
  await page.goto(await signInLink(t.server, email));
  await page.getByRole('button', { name: 'Sign in' }).click();
  await page.getByRole('heading', { name: 'Test agent wants to archive 30 invoice records' }).waitFor();

  // The answer is on the first screen of a phone, however long the diff.
  const { y, height } = await page.getByRole('button', { name: 'Allow' }).boundingBox();
  expect(y + height).toBeLessThanOrEqual(PHONE.height);
  await agent.ok('held_cancel', { id: held.id });
  await page.getByText('Withdrawn').waitFor();
});
