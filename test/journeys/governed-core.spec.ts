import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import {
  ERAS,
  INVOICE,
  launchBrowser,
  McpClient,
  PHONE,
  signedInPage,
  signInLink,
  TestServer,
  TestWorkspace,
} from '@remit/testing';

let server, browser;
beforeAll(async () => {
  [server, browser] = await Promise.all([TestServer.start({ product: true }), launchBrowser()]);
});
afterAll(() => Promise.all([browser.close(), server.stop()]));

describe.each(ERAS)('an agent on the %s SDK', (era) => {
  it('works on real data, is allowed once and denied once, and all of it is audited', async () => {
    const { owner } = await TestWorkspace.create(server);
    const agent = await McpClient.connect(owner.agent, era);
    const { page, errors } = await signedInPage(browser, await signInLink(server, owner.email), PHONE);

    await agent.ok('object_create', INVOICE);
    const rows = Array.from({ length: 1000 }, (_, n) => ({
      number: `ZX-${n}`,
      amount: `${n}.37`,
      status: n % 2 === 0 ? 'open' : 'paid',
      note: 'confidential remark',
    }));
    const insert = { object: 'invoice', rows, idempotency_key: 'first-load' };
    const inserted = await agent.call('record_bulk_insert', insert);
    expect(inserted.data.count).toBe(1000);
    expect(await agent.call('record_bulk_insert', insert)).toEqual(inserted);
    expect((await agent.ok('record_search', { object: 'invoice' })).total_count).toBe(1000);

    const where = { status: { eq: 'open' }, amount: { gt: 990 } };
    const { items } = await agent.ok('record_search', { object: 'invoice', where, sort: ['-amount'] });
    expect(items.map(({ values }) => values.number)).toEqual(['ZX-998', 'ZX-996', 'ZX-994', 'ZX-992', 'ZX-990']);

    // The call pauses, and the inbox shows it without a reload.
    await page.getByText('Nothing is waiting for you').waitFor();
    const allowed = agent.call('record_archive', { object: 'invoice', ids: [items[0].id, items[1].id] });
    await page.getByRole('link', { name: /Test agent wants to archive 2 invoice records/ }).click();
    await page.getByRole('cell', { name: '998.37' }).waitFor();
    expect((await owner.agent.ok('record_search', { object: 'invoice' })).total_count).toBe(1000);
    await page.getByRole('button', { name: 'Allow' }).click();
    expect(await allowed).toMatchObject({ status: 'done', data: { count: 2 }, meta: { tool: 'record_archive' } });
    await page.getByText('Allowed and applied').waitFor();

    const asked = Date.now();
    const denied = agent.call('record_archive', { object: 'invoice', ids: [items[2].id] });
    await page.getByRole('link', { name: 'Back to the inbox' }).click();
    await page.getByRole('link', { name: /wants to archive 1 invoice record/ }).click();
    await page.getByRole('button', { name: 'Add a reason' }).click();
    await page.getByLabel('Reason').fill('Still disputed');
    await page.getByRole('button', { name: 'Deny' }).click();
    const refusal = await denied;
    expect(refusal).toMatchObject({
      error: 'denied',
      retryable: false,
      message: expect.stringContaining('Still disputed'),
    });
    const [, who, when] = /by (\S+) at (\S+),/.exec(refusal.message);
    expect(who).toBe(owner.email);
    expect(Date.parse(when)).toBeGreaterThanOrEqual(asked);
    expect((await agent.ok('record_search', { object: 'invoice' })).total_count).toBe(998);

    const { grant } = await agent.ok('user_whoami');
    const trail = await agent.ok('event_search', { grant: grant.id, object: 'invoice', per_page: 100 });
    expect(
      trail.items.reverse().map((row) => [row.tool, row.refusal ?? row.outcome, row.authorized, row.affected]),
    ).toEqual([
      ['object_create', 'done', 'standing', 1],
      ['record_bulk_insert', 'done', 'standing', 1000],
      ['record_bulk_insert', 'replayed', 'standing', 0],
      ['record_search', 'done', 'standing', 20],
      ['record_search', 'done', 'standing', 5],
      ['record_archive', 'held', null, 0],
      ['record_search', 'done', 'standing', 20],
      ['record_archive', 'done', 'confirmed', 2],
      ['record_archive', 'held', null, 0],
      ['record_archive', 'denied', null, 0],
      ['record_search', 'done', 'standing', 20],
    ]);
    const whole = await owner.agent.ok('event_search', { per_page: 100 });
    expect(whole.items.filter(({ tool }) => tool === 'held_answer')).toHaveLength(2);
    for (const value of ['ZX-', '998.37', 'confidential', 'first-load', 'disputed', items[0].id]) {
      expect(JSON.stringify(whole)).not.toContain(value);
    }
    expect(errors).toEqual([]);
    await Promise.all([agent.close(), page.close()]);
  });
});
