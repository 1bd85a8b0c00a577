import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { Config } from '@remit/platform';
import { eventually, launchBrowser, Mailbox, McpClient, signedInPage, signIn, signInLink } from '@remit/testing';
import { StripeStandIn, TestServer, TestWorkspace } from '@remit/testing';
import * as fc from 'fast-check';
import { enter, visit } from '../../../../test/apps.js';
import { standingOf } from './ledger/standing.js';
import { decimalOf, millionthsOf } from './money.js';
import { Plans } from './plan/plans.js';

const OPERATOR = 'operator@example.com';
const folder = mkdtempSync(join(tmpdir(), 'remit-plans-'));

function plansFile(content) {
  const file = join(folder, `${Math.random()}.json`);
  writeFileSync(file, typeof content === 'string' ? content : JSON.stringify(content));
  return file;
}

const PLANS = {
  currency: 'eur',
  plans: [
    { name: 'team', tool_calls: 1, starting_credit: 6, warn_below: 3, grace_hours: 0, spending_limit: 500 },
    { name: 'fine', tool_calls: 0.000007, app_requests: 0.01, sandbox_seconds: 0.1, starting_credit: 100 },
    { name: 'tiny', app_limit: 2, branch_limit: 1, sandbox_limit: 1 },
  ],
};

let server, stripe, mailbox, operator;
beforeAll(async () => {
  [stripe, mailbox] = await Promise.all([StripeStandIn.open(), Mailbox.open()]);
  const env = { REMIT_PLANS: plansFile(PLANS), REMIT_OPERATORS: OPERATOR, REMIT_METER_SECONDS: '0.1' };
  server = await TestServer.start({ env: { ...env, ...stripe.env, SMTP_URL: mailbox.url } });
  stripe.remit = server.origin;
  await server.remit('workspace', 'create', 'staff', '--owner', OPERATOR);
  operator = await signIn(server, OPERATOR);
});
afterAll(async () => {
  await server.stop();
  await mailbox.close();
  stripe.close();
  rmSync(folder, { recursive: true });
});

async function onPlan(plan) {
  const workspace = await TestWorkspace.create(server);
  await operator.ok('workspace_plan_set', { slug: workspace.slug, plan });
  const { owner } = workspace;
  const billing = () => owner.console.ok('billing_show');
  return {
    ...{ workspace, owner, slug: workspace.slug, billing },
    reaches: (wanted) => eventually(async () => expect(await billing()).toMatchObject(wanted) ?? true),
    mails: () =>
      mailbox.received
        .filter(({ to }) => to === owner.email)
        .map(({ subject }) => subject.split(workspace.slug)[1].trim()),
    async spend(calls) {
      for (let made = 0; made < calls; made++) await owner.agent.ok('server_ping');
    },
    async checkout(amount) {
      await owner.console.ok('billing_top_up', { amount });
      return stripe.checkouts.at(-1).payment;
    },
  };
}

const usageOf = async ({ console }, search) =>
  (await console.ok('usage_search', search)).items.map((use) => Object.values(use).map(String).join(' '));

it('warns a paid workspace, stops it when its balance runs out, and resumes it after a payment in Chromium', async () => {
  const { workspace, owner, reaches, mails } = await onPlan('team');
  const agent = await McpClient.connect(owner.agent, '2026');
  await agent.ok('object_create', { name: 'note', dimensions: [{ name: 'text', type: 'text' }] });
  const write = () => agent.call('record_create', { object: 'note', values: { text: 'Kept.' } });
  const { url } = await owner.console.ok('app_create', { name: 'desk' });
  const headers = await enter(url, owner);
  for (let count = 0; count < 3; count++) await write();
  await reaches({ balance: '2.00', standing: 'low' });
  await eventually(() => mails().includes('has a low balance'));

  await write();
  await write();
  await reaches({ balance: '0.00', standing: 'unpaid' });
  expect(await write()).toMatchObject({ error: 'payment_required', retryable: false });
  expect((await owner.console.call('app_branch_create', { app: 'desk', branch: 'b' })).error).toBe('payment_required');
  await eventually(async () => (await visit(url, { headers })).status === 402);
  expect((await owner.console.ok('record_search', { object: 'note' })).total_count).toBe(5);
  const exported = await owner.console.ok('record_export', { object: 'note', format: 'csv' });
  expect((await (await owner.console.fetch(new URL(exported.url).pathname)).text()).match(/Kept\./g)).toHaveLength(5);
  await owner.console.ok('app_sql_run', { app: 'desk', sql: 'SELECT 1' });
  await workspace.setLevel('record_update', 'deny');

  const browser = await launchBrowser();
  try {
    const { page, errors } = await signedInPage(browser, await signInLink(server, owner.email));
    await page.getByRole('alert').getByText('Stopped: unpaid').waitFor();
    await page.getByRole('link', { name: /desk/ }).waitFor();
    if (process.env.SHOTS) await page.screenshot({ path: `${process.env.SHOTS}/home.png`, fullPage: true });
    await page.getByRole('link', { name: 'See the balance' }).click();
    await page.getByRole('region', { name: 'Top up' }).getByLabel('Amount').fill('25.50');
    await page.getByRole('button', { name: 'Pay by card' }).click();
    await page.getByRole('button', { name: 'Pay', exact: true }).click();
    await page.getByRole('region', { name: 'Balance' }).getByText('25.50').waitFor();
    await page.locator('.recharts-bar-rectangle path').waitFor();
    if (process.env.SHOTS) await page.screenshot({ path: `${process.env.SHOTS}/billing.png`, fullPage: true });
    expect(errors).toEqual([]);
  } finally {
    await browser.close();
  }

  expect((await write()).status).toBe('done');
  await eventually(async () => (await visit(url, { headers })).status === 200);
  await eventually(() => mails().length === 3);
  expect(mails()).toEqual(['has a low balance', 'is stopped until it is paid', 'is running again']);
  await agent.close();
});

describe('payments', () => {
  it('credit once, however often and in whatever order Stripe tells of them, and keep only the last digits', async () => {
    const { billing, checkout, slug } = await onPlan('team');
    const [first, second] = [await checkout(10), await checkout(19.99)];
    expect(await stripe.announce('succeeded', first, 'whsec_wrong')).toBe(401);
    expect(await stripe.announce('succeeded', { ...first, id: 'pi_other', metadata: {} })).toBe(204);
    expect((await billing()).balance).toBe('6.00');

    await Promise.all([second, second].map((payment) => stripe.announce('succeeded', payment)));
    await stripe.announce('payment_failed', second);
    for (const payment of [first, second, first]) await stripe.announce('succeeded', payment);
    expect(await billing()).toMatchObject({ balance: '35.99', card_last_digits: second.payment_method.slice(-4) });
    const [{ card }] = await server.sql('SELECT card FROM billing_account WHERE workspace_id = workspace_id_of($1)', [
      slug,
    ]);
    expect(Object.keys(card)).toEqual(['id', 'digits', 'since']);
  });

  it('reload a low balance once, and after a decline wait for a person', async () => {
    const { owner, reaches, checkout, spend, mails } = await onPlan('team');
    const payment = await checkout(1);
    await stripe.announce('succeeded', payment);
    const charges = () => stripe.charges.filter(({ customer }) => customer === payment.customer);
    const reload = { threshold: 5, amount: 4 };
    await owner.console.ok('billing_reload_set', reload);
    await spend(3);
    await reaches({ balance: '8.00' });
    await stripe.announce('succeeded', charges()[0]);

    stripe.declines = true;
    await spend(4);
    await reaches({ balance: '4.00', reload: { declined: 'Your card was declined.' } });
    await stripe.announce('payment_failed', charges()[1]);
    // Each of these is posted in a round of its own, and each round looks at the reload.
    for (const balance of ['3.00', '2.00']) await spend(1).then(() => reaches({ balance }));
    expect(charges()).toHaveLength(2);
    await eventually(() => mails().includes('has a low balance'));
    expect(mails()).toEqual(['could not reload its balance', 'has a low balance']);

    stripe.declines = false;
    await owner.console.ok('billing_reload_set', reload);
    await reaches({ balance: '6.00', reload: { declined: null } });
    expect(charges()).toHaveLength(3);
  });
});

describe('limits', () => {
  it('stop a workspace at its spending limit, which only an owner raises', async () => {
    const { workspace, owner, reaches, spend } = await onPlan('team');
    for (const limit of [-1, 500.01, 0.001]) {
      expect((await owner.console.call('billing_limit_set', { limit })).error).toBe('invalid');
    }
    await workspace.setLevel('billing_limit_set', 'allow');
    await owner.agent.ok('billing_limit_set', { limit: 2 });
    await spend(1);
    await reaches({ spent: '2.00', limit: '2.00', standing: 'limit_reached' });
    expect((await owner.agent.call('object_create', { name: 'a', dimensions: [] })).error).toBe('payment_required');

    await workspace.allow(await owner.agent.held('billing_limit_set', { limit: 100 }));
    await owner.agent.ok('object_create', { name: 'a', dimensions: [] });
  });

  it('on apps, branches and sandboxes hold under parallel calls', async () => {
    const { owner } = await onPlan('tiny');
    const outcomes = async (tool, all) =>
      (await Promise.all(all.map((params) => owner.agent.call(tool, params))))
        .map((answer) => answer.error ?? 'done')
        .sort();
    const names = ['a', 'b', 'c', 'd'];
    expect(
      await outcomes(
        'app_create',
        names.map((name) => ({ name })),
      ),
    ).toEqual(['app_limit', 'app_limit', 'done', 'done']);

    const [first, second] = (await owner.agent.ok('app_search')).items.map(({ name }) => name);
    const branches = names.slice(1).map((branch) => ({ app: first, branch }));
    expect(await outcomes('app_branch_create', branches)).toEqual(['branch_limit', 'branch_limit', 'done']);
    await owner.agent.ok('app_branch_create', { app: second, branch: 'own' });

    const scripts = names.slice(1).map(() => ({ script: 'await new Promise((end) => setTimeout(end, 1500))' }));
    expect(await outcomes('code_run', scripts)).toEqual(['done', 'sandbox_limit', 'sandbox_limit']);
    expect(await outcomes('code_run', [{ script: '' }])).toEqual(['done']);
  });

  it('ask for a first top-up before going public, on paid plans only', async () => {
    const [paid, free] = [await onPlan('fine'), await onPlan('free')];
    const goPublic = async ({ owner }) =>
      (await owner.console.call('app_access_set', { app: 'a', access: 'public' })).error;
    for (const { owner } of [paid, free]) await owner.console.ok('app_create', { name: 'a' });
    expect([await goPublic(paid), await goPublic(free)]).toEqual(['top_up_required', undefined]);
    await stripe.announce('succeeded', await paid.checkout(5));
    expect(await goPublic(paid)).toBeUndefined();
  });
});

describe('the ledger', () => {
  it('always adds up, with two processes posting to it', async () => {
    const replica = await server.replica();
    const origins = [server.origin, replica.origin];
    const steps = fc.oneof(
      fc.record({ calls: fc.integer({ min: 1, max: 8 }), on: fc.nat(1) }),
      fc.record({ cents: fc.integer({ min: -5000, max: 5000 }).filter(Boolean) }),
      fc.record({ topUp: fc.integer({ min: 100, max: 9999 }), told: fc.integer({ min: 1, max: 3 }) }),
    );
    const addsUp = fc.property(fc.array(steps, { minLength: 4, maxLength: 10 }), async (all) => {
      const { owner, slug, reaches } = await onPlan('fine');
      await Promise.all(
        all.map(async ({ calls, on, cents, topUp, told }) => {
          if (cents) await operator.ok('workspace_plan_set', { slug, credit: cents / 100 });
          const url = topUp && (await owner.console.ok('billing_top_up', { amount: topUp / 100 })).url;
          const times = (count, act) => Promise.all(Array.from({ length: count ?? 0 }, act));
          await times(told, () => stripe.announce('succeeded', stripe.checkouts[url.split('/').pop()].payment));
          await times(calls, () => fetch(`${origins[on]}/api/v1/server_ping`, { headers: owner.agent.headers }));
        }),
      );
      const sum = (field) => all.reduce((total, step) => total + (step[field] ?? 0), 0);
      const balance = 100e6 + (sum('cents') + sum('topUp')) * 1e4 - sum('calls') * 7;
      await reaches({ balance: decimalOf(balance), spent: decimalOf(sum('calls') * 7) });

      const entries = await server.sql(
        'SELECT number::int, amount::float8, balance::float8 FROM ledger_entry WHERE workspace_id = workspace_id_of($1) ORDER BY 1',
        [slug],
      );
      let running = 0;
      expect(entries).toEqual(
        entries.map(({ amount }, index) => ({ number: index + 1, amount, balance: (running += amount) })),
      );
      expect(running).toBe(balance);
    });
    await fc.assert(addsUp, { seed: 9, numRuns: 10, endOnFailure: true }).finally(() => replica.stop());
    await expect(server.sql('UPDATE ledger_entry SET amount = 0')).rejects.toThrow('append-only');
  });

  it('counts each use once, by app and branch, through retries and a restart', async () => {
    const { workspace, owner } = await onPlan('fine');
    const { url } = await owner.console.ok('app_create', { name: 'desk' });
    const branch = { app: 'desk', branch: 'work' };
    await owner.console.ok('app_branch_create', branch);
    const command = { ...branch, command: 'true', idempotency_key: 'once' };
    for (const params of [{ ...command, dry_run: true }, command, command, { ...branch, misspelt: 1 }]) {
      await owner.agent.call('app_command_run', params);
    }
    await workspace.setLevel('app_show', 'ask');
    const id = await owner.agent.held('app_show', { app: 'desk' });
    await owner.console.ok('held_answer', { id, answer: 'allow' });
    await eventually(async () => (await owner.console.ok('held_search', { id })).items[0].run_state === 'done');
    // By then Remit has asked the app for its description, which costs nothing.
    await eventually(() => owner.console.ok('tool_show', { tool: 'desk_list_announcements' }));
    const headers = await enter(url, owner);
    expect((await visit(url)).status).toBe(403);
    for (let count = 0; count < 3; count++) await visit(url, { headers });
    await server.halt();
    await server.boot();
    await eventually(async () => (await usageOf(owner, { meter: 'storage' })).length > 0);
    const counted = await usageOf(owner, { by: 'branch' });
    expect(counted).toEqual([
      expect.stringMatching(/^desk work sandbox_seconds [1-9] 0\.\d0$/),
      'desk work tool_calls 1 0.000007',
      'desk null app_requests 3 0.03',
      expect.stringMatching(/^desk null storage [1-9]\d* 0\.00$/),
      'desk null tool_calls 1 0.000007',
    ]);

    await server.halt('SIGKILL');
    await server.boot();
    await owner.agent.ok('server_ping');
    expect(await usageOf(owner, { by: 'branch' })).toEqual([...counted, 'null null tool_calls 1 0.000007']);
    expect(await usageOf(owner, { from: '2020-01-01', to: '2020-12-31' })).toEqual([]);
    expect((await owner.console.call('usage_search', { from: '31.01.2027' })).message).toMatch(/^from must be a day/);
  });
});

describe('plans', () => {
  const plansIn = (content) => new Plans(new Config({ REMIT_PLANS: plansFile(content) }));

  it.each([
    ['{', 'not valid JSON'],
    [{ plans: [{ name: 'a', tool_call: 1 }] }, 'tool_calls'],
    [{ plans: [{ name: 'a', storage: 1e-7 }] }, 'storage of a must be a multiple of 0.000001'],
    [{ plans: [{ name: 'a' }, { name: 'a' }] }, 'Two plans are named "a"'],
    [{ plans: [], default: 'gold' }, 'no plan "gold"'],
  ])('refuse the file %j', (content, cause) => expect(() => plansIn(content)).toThrow(cause));

  it('are free by default, and for a workspace whose plan has left the file', () => {
    expect(new Plans(new Config({})).chosen(null)).toMatchObject({ name: 'free', paid: false });
    expect(plansIn({ ...PLANS, default: 'team' }).chosen('gone').paid).toBe(false);
  });

  it('let a workspace with no balance run on for their grace', () => {
    const plan = plansIn(PLANS).find('fine');
    const position = { plan, balance: -1, spent: 1, limit: 10, overdueSince: new Date(0).toISOString() };
    expect([71, 72].map((hours) => standingOf(position, hours * 3_600_000))).toEqual(['overdue', 'unpaid']);
    expect(standingOf({ ...position, balance: 50e6, spent: 8, overdueSince: null }, 0)).toBe('near_limit');
  });

  it('keep every digit of an amount', async () => {
    const amounts = fc.integer({ min: -1e14, max: 1e14 });
    await fc.assert(
      fc.property(amounts, (amount) => millionthsOf(Number(decimalOf(amount)), '', 1) === amount),
      { seed: 9 },
    );
  });
});
