import { afterAll, beforeAll, expect, it } from '@jest/globals';
import { ERAS, eventually, launchBrowser, McpClient, PHONE, signedInPage, signInLink } from '@remit/testing';
import { buildCrm } from '../crm.js';
import { sharedServer } from '../shared-server.js';

const t = sharedServer({ REMIT_WAIT_SECONDS: '20' });

let browser;
beforeAll(async () => {
  browser = await launchBrowser();
});
afterAll(() => browser.close());

async function open({ email }, url, viewport) {
  const opened = await signedInPage(browser, await signInLink(t.server, email), viewport);
  await opened.page.goto(url);
  return opened;
}
const press = (within, name, role = 'button') => within.getByRole(role, { name, exact: true }).click();

/** Calls over MCP, while the owner allows whatever is held. */
async function asAgent(work) {
  const client = await McpClient.connect(t.agent, ERAS[0]);
  let calls = 0;
  try {
    const result = await work(async (tool, params) => {
      calls += 1;
      let data;
      const call = client.ok(tool, params).finally(() => (data = true));
      await eventually(async () => {
        const [held] = data ? [] : (await t.owner.console.ok('held_search', { status: 'waiting' })).items;
        if (held) await t.owner.console.ok('held_answer', { id: held.id, answer: 'allow' });
        return data;
      });
      return call;
    });
    return { ...result, calls };
  } finally {
    await client.close();
  }
}

it('builds a CRM in at most 25 calls, in which a salesperson enters a deal and a manager approves its discount', async () => {
  const [seller, colleague, manager] = [
    await t.workspace.add('member'),
    await t.workspace.add('member'),
    await t.workspace.add('member'),
  ];
  await t.workspace.group('sales', seller, colleague);
  await t.workspace.group('managers', manager);
  const { calls, environments } = await asAgent(buildCrm);
  expect(calls).toBeLessThanOrEqual(25);
  const { url } = environments.find(({ name }) => name === 'production');

  const { id: company } = await t.agent.ok('record_create', { object: 'company', values: { name: 'Harbour Freight' } });
  const input = { name: 'Fleet renewal', company, amount: '7000' };
  await colleague.agent.ok('action_dispatch', { solution: 'crm', action: 'deal_create', input });

  const { page, errors } = await open(seller, url);
  await press(page, 'Deals', 'link');
  await page.getByText('There are none yet.').waitFor();
  await press(page, 'New deal', 'link');
  await page.getByLabel('Name').focus();
  await page.keyboard.type('Depot rollout');
  await page.keyboard.press('Tab');
  await page.keyboard.type('harb');
  await press(page, 'Harbour Freight', 'option');
  await page.getByLabel('Amount').fill('48000');
  await page.getByLabel('Discount').fill('75');
  await page.keyboard.press('Enter');
  await page.getByText('Enter at most 60.').waitFor();
  await page.getByLabel('Discount').fill('30');
  await page.getByLabel('Reason').fill('Three years in advance');
  await press(page, 'Save');
  await page.getByRole('heading', { name: 'Depot rollout' }).waitFor();
  await page.getByText('Waiting for approval').waitFor();
  await press(page.getByRole('navigation'), 'Deals', 'link');
  const rows = page.getByRole('row');
  await rows.filter({ hasText: 'Pending' }).waitFor();
  expect(await rows.allInnerTexts()).toEqual([
    expect.any(String),
    expect.stringMatching(/Depot rollout.*€48,000\.00.*30%/s),
  ]);

  const phone = await open(manager, url, PHONE);
  await phone.page.getByRole('region', { name: 'Pipeline' }).getByText('€55,000').waitFor();
  await press(phone.page, 'Menu');
  await phone.page.getByRole('link', { name: 'Inbox' }).click();
  await phone.page.getByRole('heading', { name: 'For you to answer' }).waitFor();
  await phone.page.goto(t.server.origin);
  await phone.page.getByRole('link', { name: '1 request in Sales CRM' }).waitFor();
  await phone.page.goto(`${t.server.origin}/inbox`);
  await press(phone.page, '1 request in Sales CRM', 'link');
  await phone.page.getByText('30% off Depot rollout: Three years in advance').waitFor();
  await press(phone.page, 'Approve');
  await phone.page.getByText('Nothing waits for you').waitFor();
  await rows.filter({ hasText: 'Approved' }).waitFor();

  await press(page, 'Actions for Depot rollout');
  await press(page, 'Archive', 'menuitem');
  await press(page.getByRole('dialog'), 'Confirm');
  await page.getByText('There are none yet.').waitFor();

  // The owner watches the agent's edit, freezes the solution, and changes a field by hand.
  await page.close();
  const design = await open(t.owner, `${t.server.origin}/solutions/crm?tab=Forms`);
  await design.page.getByLabel('Form', { exact: true }).selectOption('deal');
  const { edit } = await t.agent.ok('solution_edit_begin', { solution: 'crm' });
  await t.agent.ok('form_set', { edit, form: 'deal', submit_label: 'Book the deal' });
  await design.page.getByRole('region', { name: 'Open edit' }).getByText('Book the deal').waitFor();
  await design.page.getByRole('switch', { name: 'Freeze for agents' }).click();
  await design.page.getByRole('region', { name: 'Open edit' }).waitFor({ state: 'detached' });
  await press(design.page.getByRole('group', { name: 'Amount' }), 'Edit');
  await design.page.getByLabel('Label').fill('Contract value');
  await press(design.page, 'Save');
  await design.page.getByRole('group', { name: 'Contract value' }).waitFor();
  expect([...errors, ...phone.errors, ...design.errors]).toEqual([]);
}, 180_000);
