import { readFileSync } from 'node:fs';
import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { ERAS, eventually, launchBrowser, McpClient, signedInPage, signInLink } from '@remit/testing';
import { sharedServer } from '../shared-server.js';

const t = sharedServer();

let browser;
beforeAll(async () => {
  browser = await launchBrowser();
});
afterAll(() => browser.close());

const SUPPLIERS =
  '\ufeffSupplier list\r\n\r\nCode;Name;Credit Limit;Since\r\n007;Example GmbH;1.250,00;03.04.2021\r\n112;Sample Ltd;800,50;17.11.2024\r\n';

describe.each(ERAS)('an agent on the %s SDK', (era) => {
  it('imports a list, changes it only through its stewards, reads the trail as resources, and undoes the change', async () => {
    const [builder, steward, deputy] = [
      await t.workspace.add('builder'),
      await t.workspace.add('member'),
      await t.workspace.add('member'),
    ];
    const agent = await McpClient.connect(builder.agent, era);
    const file = { file_name: 'suppliers.csv', content_base64: Buffer.from(SUPPLIERS).toString('base64') };
    expect((await agent.ok('record_import', { object: 'supplier', key: 'code', ...file })).created).toBe(2);
    const [{ id, values }] = (await agent.ok('record_search', { object: 'supplier', where: { code: { eq: '007' } } }))
      .items;
    expect(values).toEqual({ code: '007', name: 'Example GmbH', credit_limit: '1250.00', since: '2021-04-03' });

    await t.workspace.group('Purchasing', steward, deputy);
    await t.owner.console.ok('object_stewards_set', { object: 'supplier', group: 'Purchasing' });
    const raise = { tool: 'record_update', params: { object: 'supplier', id, values: { credit_limit: '5000.00' } } };
    expect((await agent.call(raise.tool, raise.params)).error).toBe('proposal_required');
    const reimport = {
      object: 'supplier',
      key: 'code',
      file_name: 'x.csv',
      content_base64: btoa('code,name\n007,Other'),
    };
    expect((await agent.call('record_import', reimport)).error).toBe('proposal_required');

    const { page, errors } = await signedInPage(browser, await signInLink(t.server, steward.email));
    async function throughSteward(call, reason, shown) {
      const proposal = await agent.ok('proposal_create', { calls: [call], reason });
      await agent.sdk.watch(`remit://proposals/${proposal.id}`);
      await page.goto(proposal.url);
      await page.getByText(reason).waitFor();
      await page.getByRole('row', { name: shown }).waitFor();
      await page.getByRole('button', { name: 'Approve', exact: true }).click();
      await eventually(() => agent.updates.includes(`remit://proposals/${proposal.id}`));
      expect((await agent.read(`remit://proposals/${proposal.id}`)).status).toBe('approved');
      const applied = await agent.call('proposal_execute', { id: proposal.id });
      expect(applied.data.status).toBe('applied');
      return applied.meta.correlation_id;
    }

    const correlation_id = await throughSteward(raise, 'A larger order is coming.', /credit_limit 1250.00 → 5000.00/);
    const uri = `remit://records/supplier/${id}`;
    expect(await agent.read(`${uri}/versions/2`)).toMatchObject({
      correlation_id,
      person: builder.email,
      values: { credit_limit: '5000.00' },
    });
    const { items } = await agent.read(`remit://events/${correlation_id}`);
    expect(items).toContainEqual(
      expect.objectContaining({ tool: 'record_update', authorized: 'approved', object: 'supplier', affected: 1 }),
    );
    expect(JSON.stringify(items)).not.toContain('5000.00');

    const undo = { tool: 'change_undo', params: { correlation_id } };
    expect((await agent.call(undo.tool, undo.params)).error).toBe('proposal_required');
    await throughSteward(undo, 'The order fell through.', /credit_limit 5000.00 → 1250.00/);
    expect(await agent.read(uri)).toMatchObject({ version: 3, values });
    expect(errors).toEqual([]);
    await Promise.all([agent.close(), page.close()]);
  });
});

it('imports a file in the console once its doubt is settled, and exports it again', async () => {
  const { page, errors } = await signedInPage(browser, await signInLink(t.server, t.owner.email));
  await page.goto(`${t.server.origin}/import`);
  const buffer = Buffer.from('Name;Due\n=1+1;01/02/2027\n');
  await page.locator('input[type=file]').setInputFiles({ name: 'Open Tasks.csv', mimeType: 'text/csv', buffer });
  await page.getByText(/can be read in two ways/).waitFor();
  await page.getByRole('button', { name: 'How to read the file' }).click();
  await page.getByLabel('Dates such as').selectOption('Month first');
  await page.getByText('1 new, 0 changed').waitFor();
  await page.getByRole('button', { name: 'Import', exact: true }).click();
  await page.getByRole('link', { name: 'Open open_tasks' }).click();
  await page.getByRole('cell', { name: '2027-01-02' }).waitFor();

  await page.getByRole('link', { name: 'Export' }).click();
  await page.getByLabel('CSV').check();
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('button', { name: 'Download' }).click(),
  ]);
  expect(readFileSync(await download.path(), 'utf8')).toContain(",'=1+1,2027-01-02");
  expect(errors).toEqual([]);
});
