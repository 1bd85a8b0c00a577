import { readFileSync } from 'node:fs';
import { afterAll, beforeAll, expect, it } from '@jest/globals';
import { verifyTrail } from '@remit/governance';
import { launchBrowser, PHONE, signedInPage, signInLink } from '@remit/testing';
import { sharedServer } from '../shared-server.js';

const t = sharedServer({ REMIT_WAIT_SECONDS: '5' });

let browser;
beforeAll(async () => (browser = await launchBrowser()), 60_000);
afterAll(() => browser.close());

const open = async ({ email }, viewport) => signedInPage(browser, await signInLink(t.server, email), viewport);
const press = (page, name) => page.getByRole('button', { name, exact: true }).click();

it('a steward decides on a phone, and the owner makes a stale proposal again and exports the trail', async () => {
  const [first, second] = await t.workspace.invoices(2);
  const steward = await t.workspace.add('member');
  await t.workspace.group('Finance', steward, t.owner);
  await t.owner.console.ok('object_stewards_set', { object: 'invoice', group: 'Finance' });
  const edit = (id, amount) => ({ object: 'invoice', id, values: { amount } });
  const propose = (...change) =>
    t.agent.ok('proposal_create', {
      calls: [{ tool: 'record_update', params: edit(...change) }],
      reason: 'The order says so.',
    });
  expect((await t.agent.call('record_update', edit(first, '99'))).error).toBe('proposal_required');
  const [winner, loser] = [await propose(first, '99.95'), await propose(first, '80')];

  const phone = await open(steward, PHONE);
  await phone.page.goto(winner.url);
  await phone.page.getByText('99.95').first().waitFor();
  await press(phone.page, 'Approve');
  await press(phone.page, 'Execute');
  await phone.page.getByText('Applied', { exact: true }).waitFor();

  const { page, errors } = await open(t.owner);
  await phone.page.goto(`${t.server.origin}/proposals`);
  await page.goto(loser.url);
  await page.getByText('Stale', { exact: true }).waitFor();
  await press(page, 'Make again');
  await page.waitForURL((url) => url.href !== loser.url);
  const filed = await t.owner.console.held('record_update', edit(second, '7'));
  await phone.page.getByLabel('Select all').check();
  await press(phone.page, 'Approve');
  await phone.page.getByText('Nothing waits for you').waitFor();
  expect((await t.owner.console.ok('proposal_wait', { id: filed })).status).toBe('applied');

  await page.goto(`${t.server.origin}/rules`);
  await page.getByRole('textbox', { name: 'Object' }).fill('invoice');
  await page.getByRole('textbox', { name: 'When' }).fill('{"amount": {"gt": 500}}');
  await press(page, 'Add rule');
  await page.getByRole('cell', { name: 'Ask a person' }).waitFor();
  await page.goto(`${t.server.origin}/execs`);
  await page.getByRole('link', { name: 'record_update' }).click();
  const [download] = await Promise.all([page.waitForEvent('download'), press(page, 'Export')]);
  expect((await verifyTrail(readFileSync(await download.path(), 'utf8').split('\n'))).rows).toBeGreaterThan(20);
  expect([...errors, ...phone.errors]).toEqual([]);
}, 90_000);
