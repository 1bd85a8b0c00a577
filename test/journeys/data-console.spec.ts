import { afterAll, beforeAll, expect, it } from '@jest/globals';
import { eventually, launchBrowser, signedInPage, signInLink } from '@remit/testing';
import { sharedServer } from '../shared-server.js';

const t = sharedServer();
const object = 'invoice';

let browser;
beforeAll(async () => {
  browser = await launchBrowser();
});
afterAll(() => browser.close());

async function open(path, { email } = t.owner) {
  const opened = await signedInPage(browser, await signInLink(t.server, email));
  await opened.page.goto(t.server.origin + path);
  return opened;
}
const press = (within, name) => within.getByRole('button', { name, exact: true }).click();
const column = async (name) => (await t.agent.ok('record_search', { object })).items.map(({ values }) => values[name]);
const becomes = (name, values) => eventually(async () => (await column(name)).join() === values.join());

it('edits, adds and archives in the grid, and compares and reverts in the timeline', async () => {
  await t.workspace.invoices(2);
  const { page, errors } = await open('/objects/invoice');
  const dialog = page.getByRole('dialog');

  await page.getByText('10.50').dblclick();
  await page.getByRole('textbox', { name: 'amount' }).fill('9007199254740993.10');
  await page.keyboard.press('Enter');
  await becomes('amount', ['9007199254740993.10', '20.50']);

  await press(page, 'Add a record');
  await dialog.getByLabel('number').fill('INV-3');
  await dialog.getByLabel('status').selectOption('paid');
  await press(dialog, 'Save');
  await page.getByRole('checkbox', { name: 'Select INV-2' }).check();
  await press(page, 'Archive 1');
  await press(dialog, 'Archive 1');
  await becomes('number', ['INV-1', 'INV-3']);

  await page.getByRole('row', { name: /INV-1/ }).getByRole('link', { name: 'Open' }).click();
  await dialog.getByRole('tab', { name: 'History' }).click();
  for (const version of [1, 2]) await dialog.getByLabel(`Compare version ${version}`).check();
  await dialog.getByRole('region', { name: 'Comparison' }).getByText('9007199254740993.10').waitFor();
  await press(dialog, 'Revert to 1');
  await becomes('amount', ['10.50', null]);
  expect(errors).toEqual([]);
});

it('changes a dimension and lets a group in, whose members see only their part', async () => {
  await t.workspace.invoices(2);
  const clerk = await t.workspace.add('member');
  await t.workspace.group('Clerks', clerk);
  const { page, errors } = await open('/objects/invoice/dimensions');
  const dialog = page.getByRole('dialog');
  await press(page.getByRole('row', { name: /^note/ }), 'Change');
  await dialog.getByLabel('Name').fill('remark');
  await press(dialog, 'Save');

  await page.getByRole('tab', { name: 'Permissions' }).click();
  await press(page, 'Let a group in');
  await dialog.getByLabel('Group', { exact: true }).click();
  await page.getByRole('listbox').getByRole('option', { name: 'Clerks' }).click();
  await dialog.getByLabel('Which records').selectOption({ label: 'Records that match a filter' });
  await dialog.getByLabel('Filter').fill('{"status": {"eq": "open"}}');
  await press(dialog, 'Save');
  await page.getByRole('row', { name: /Clerks read/ }).waitFor();

  const theirs = (await open('/objects/invoice', clerk)).page;
  await theirs.getByRole('cell', { name: 'INV-1' }).waitFor();
  expect(await theirs.getByRole('main').innerText()).toContain('remark');
  expect(await theirs.getByRole('main').innerText()).not.toMatch(/INV-2|Add a record|Permissions/);
  expect(errors).toEqual([]);
});

it("previews and undoes a client's work, and says what stays", async () => {
  const ids = await t.workspace.invoices(3);
  const { agent } = await t.workspace.add('builder');
  await agent.ok('record_bulk_upsert', { object, key: 'id', rows: ids.map((id) => ({ id, note: 'wrong' })) });
  await t.owner.console.ok('record_update', { object, id: ids[1], values: { note: 'mine' } });
  const { page, errors } = await open(`/clients/${(await agent.ok('user_whoami')).grant.id}`);

  await page.getByRole('row', { name: /record_bulk_upsert invoice changed 3/ }).waitFor();
  await press(page, 'Preview');
  await page.getByText('1 change cannot be undone').waitFor();
  expect(await column('note')).toEqual(['wrong', 'mine', 'wrong']);
  await press(page, 'Undo 2 changes');
  await page.getByText('Undid 2 changes.').waitFor();
  expect(await column('note')).toEqual([null, 'mine', null]);
  expect(errors).toEqual([]);
});

it('sends an edit of a stewarded object for approval, and leads to the request', async () => {
  await t.workspace.invoices(1);
  await t.workspace.group('Stewards', t.owner, await t.workspace.add('member'));
  const { page, errors } = await open('/objects/invoice/permissions');
  await page.getByLabel('Stewards', { exact: true }).selectOption('Stewards');
  await press(page, 'Set stewards');
  await page.getByText('Stewarded by Stewards').waitFor();

  await page.getByRole('tab', { name: 'Records' }).click();
  await page.getByText('10.50').dblclick();
  await page.getByRole('textbox', { name: 'amount' }).fill('11');
  await page.keyboard.press('Enter');
  const link = page.getByRole('link', { name: 'See where it stands' });
  const address = await link.getAttribute('href');
  expect(address).toContain((await t.agent.ok('proposal_search')).items[0].id);
  expect([await column('amount'), errors]).toEqual([['10.50'], []]);
});
