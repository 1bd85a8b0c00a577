// The rules of the seed's lib/, tried on the app that generate.sh makes. It is copied into that app's test/.
import { expect, test } from 'bun:test';
import { client } from './client';

type Send = ReturnType<typeof client>;

const json = async (response: Promise<Response>) => (await response).json<Record<string, unknown>>();
const text = async (response: Promise<Response>) => (await response).text();
const form = (values: Record<string, string>) => new URLSearchParams(values);
const BROWSER = { Accept: 'text/html' };

async function guest({ env }: Send, email: string): Promise<Send> {
  const send = client({ visitor: null, env });
  await send('POST', '/portal/sign-up', form({ name: 'Guest', email, chosen: 'a long password' }));
  return send;
}

test('an outsider reaches only their own records, even under the address of a member', async () => {
  const member = client();
  await member('POST', '/api/customers', { name: 'Secret customer' });
  await member('POST', '/api/cases', { title: 'Internal', customer_id: 1 });
  const outsider = await guest(member, 'member@example.com');
  await outsider('POST', '/portal/cases/new', form({ title: 'Mine', author: 'member@example.com', customer_id: '1' }));

  expect(await json(member('GET', '/api/cases/2'))).toMatchObject({
    author: 'member@example.com (portal)',
    customer_id: null,
  });
  const seen = (await text(outsider('GET', '/portal/cases'))) + (await text(outsider('GET', '/portal/cases/new')));
  expect([seen.includes('Mine'), /Internal|Secret/.test(seen)]).toEqual([true, false]);
  for (const [method, path, status] of [
    ['GET', '/portal/cases/1', 404],
    ['GET', '/portal/cases/1/files/scan', 404],
    ['POST', '/portal/cases/1/delete', 404],
    ['GET', '/api/cases', 401],
    ['GET', '/staff/cases', 401],
    ['GET', '/partner-area/me', 401],
    ['GET', '/partner-area/sign-up', 401],
  ] as const) {
    expect([path, (await outsider(method, path)).status]).toEqual([path, status]);
  }
  expect((await outsider('POST', '/portal/api/replies', { body: 'Hello', case_id: 1 })).status).toBe(400);
  expect((await outsider('POST', '/portal/api/replies', { body: 'Hello', case_id: 2 })).status).toBe(201);
  expect(
    (
      await outsider('POST', '/portal/cases/2/delete', undefined, {
        Origin: 'http://other.test',
        'Content-Type': 'text/plain',
      })
    ).status,
  ).toBe(403);

  const admin = client({ role: 'admin', env: member.env });
  const [, close = ''] = /action="([^"]+\/close)"/.exec(await text(admin('GET', '/portal/accounts'))) ?? [];
  await admin('POST', close);
  expect((await outsider('GET', '/portal/me')).status).toBe(401);
  expect((await (await guest(member, 'member@example.com'))('GET', '/portal/me')).status).toBe(401);
});

test('a form lists other records to an outsider, or lets them set a status, only if its page says so', async () => {
  const member = client();
  await member('POST', '/api/customers', { name: 'Secret customer' });
  const outsider = await guest(member, 'guest@example.com');
  const lists = async (send: Send, page: string) => (await text(send('GET', `/portal/${page}/new`))).includes('Secret');
  expect([await lists(outsider, 'visits'), await lists(outsider, 'moved')]).toEqual([false, false]);
  expect([await lists(outsider, 'bookings'), await lists(member, 'moved')]).toEqual([true, true]);
  expect((await outsider('POST', '/portal/visits/new', form({ customer_id: '1' }))).status).toBe(403);
  await outsider(
    'POST',
    '/portal/moved/new',
    form({ title: 'Mine', customer_id: '1', status: 'closed', urgent: 'on' }),
  );
  expect(await json(member('GET', '/api/cases/1'))).toMatchObject({ customer_id: null, status: 'open', urgent: false });
});

test("an edit undoes nobody else's, and shows a clash before it replaces a value", async () => {
  const send = client();
  await send('POST', '/api/cases', { title: 'Printer', body: 'One\nTwo' });
  const save = async (page: string, title: string) => {
    const opened = /name="as-opened" value="([^"]*)"/.exec(page)?.[1]?.replaceAll('&amp;', '&') ?? '';
    const shown = { ...Object.fromEntries(new URLSearchParams(opened)), 'as-opened': opened };
    return send('POST', '/staff/cases/1/edit', form({ ...shown, body: 'One\r\nTwo', title }));
  };
  const page = await text(send('GET', '/staff/cases/1/edit'));
  const theirs = { status: 'closed', urgent: true, body: 'Fixed' };
  await send('PATCH', '/api/cases/1', theirs);
  await save(page, 'Copier');
  expect(await json(send('GET', '/api/cases/1'))).toMatchObject({ ...theirs, title: 'Copier' });

  const clash = await save(page, 'Scanner');
  const again = await clash.text();
  expect([clash.status, again.includes('to &quot;Copier&quot;'), again.includes('\nFixed<')]).toEqual([
    409,
    true,
    true,
  ]);
  await save(again, 'Scanner');
  expect(await json(send('GET', '/api/cases/1'))).toMatchObject({ title: 'Scanner', status: 'closed' });
});

test('a keyword is found in any case, in any alphabet', async () => {
  const send = client();
  for (const name of ['Écran', 'MÜLLER Straße', 'Москва', 'Οδυσσεύς']) await send('POST', '/api/customers', { name });
  for (const keyword of ['écran', 'ÉCRAN', 'müller straße', 'москва', 'οδυσσεύς']) {
    const { total_count } = await json(send('GET', `/api/customers?${form({ keyword })}`));
    expect([keyword, total_count]).toEqual([keyword, 1]);
  }
});

test('sign-in leads only into its namespace, and stops guessing', async () => {
  const send = await guest(client(), 'guesser@example.com');
  const changed = await send(
    'POST',
    '/portal/password?to=//other.test',
    form({ password: 'a long password', chosen: 'another password' }),
  );
  expect(changed.headers.get('Location')).toBe('/portal');
  // An address that is no address is refused before any password is hashed, and counted all the same.
  const statuses = [];
  while (statuses.length < 11)
    statuses.push((await send('POST', '/portal/sign-in', form({ email: 'x', password: 'y' }))).status);
  expect(statuses.slice(-2)).toEqual([400, 429]);
});

test('a stranger reads what has no owner, and only adds to what has one', async () => {
  const send = client({ visitor: null });
  expect((await send('GET', '/public/customers')).status).toBe(200);
  expect((await send('POST', '/public/customers/new', form({ name: 'Mine' }))).status).toBe(403);
  const sent = await send('POST', '/public/contact/new', form({ title: 'Hello', status: 'closed' }));
  expect(await text(send('GET', sent.headers.get('Location') ?? ''))).toContain('Thank you');
  expect((await send('GET', '/public/contact/1')).status).toBe(403);
  expect(await json(client({ env: send.env })('GET', '/api/cases/1'))).toMatchObject({ status: 'open', author: null });
});

test('a refusal names the attribute, and a form keeps what was typed', async () => {
  const send = client();
  await send('POST', '/api/customers', { name: 'Acme', email: 'Sales@example.com' });
  await send('POST', '/api/cases', { title: 'Printer', customer_id: 1 });
  for (const [path, body, status, field] of [
    ['/api/customers', { name: 'Twin', email: 'sales@example.com' }, 409, 'email'],
    ['/api/customers', { name: ' ' }, 400, 'name'],
    ['/api/customers', { name: 'Link', website: 'javascript:alert(1)' }, 400, 'website'],
    ['/api/cases', { title: 'Lost', customer_id: 9 }, 400, 'customer_id'],
    ['/api/cases', { title: 'Leap', due: '2027-02-29' }, 400, 'due'],
    ['/api/cases', { title: 'Scan', scan: 'private/key' }, 400, 'scan'],
  ] as const) {
    const response = await send('POST', path, body);
    expect([response.status, Object.keys((await response.json<{ fields: object }>()).fields)]).toEqual([
      status,
      [field],
    ]);
  }
  expect((await send('DELETE', '/api/customers/1')).status).toBe(409);
  const refused = await send('POST', '/staff/cases/new', form({ title: '"><script>', extra: '{' }), BROWSER);
  expect([refused.status, await refused.text()]).toEqual([
    400,
    expect.stringContaining('value="&quot;&gt;&lt;script&gt;"'),
  ]);
  expect(await text(send('GET', '/staff/cases/9', undefined, BROWSER))).toContain('<p>There is no case 9.</p>');
});

test('an edit keeps an option that is no longer offered', async () => {
  const send = client();
  await send.env.DB.prepare("INSERT INTO cases (title, status) VALUES ('Old', 'parked')").run();
  await send('POST', '/staff/cases/1/edit', form({ title: 'New', status: 'parked' }));
  expect(await json(send('GET', '/api/cases/1'))).toMatchObject({ title: 'New', status: 'parked' });
});

test('a list filters, sorts and pages, and a change keeps what it leaves out', async () => {
  const send = client();
  for (const [name, balance] of [
    ['b 100%', '9.50'],
    ['A 100', '10.25'],
    ['C', '-1'],
  ])
    await send('POST', '/api/customers', { name, balance });
  const names = async (query: string) =>
    (await (await send('GET', `/api/customers?${query}`)).json<{ items: { name: string }[] }>()).items.map(
      ({ name }) => name,
    );
  expect(await names('sort=name')).toEqual(['A 100', 'b 100%', 'C']);
  expect(await names('sort=-balance&per_page=2&page=2')).toEqual(['C']);
  expect([await names('keyword=B+100%25'), await names('name=C')]).toEqual([['b 100%'], ['C']]);

  await send('POST', '/api/cases', {
    title: 'Printer',
    status: 'waiting',
    urgent: true,
    seen_at: '2027-03-01T09:00:00+02:00',
  });
  expect(await json(send('PATCH', '/api/cases/1', { body: 'Jammed' }))).toMatchObject({
    ...{ status: 'waiting', urgent: true, body: 'Jammed' },
    ...{ seen_at: '2027-03-01T07:00:00.000Z', note: `it's "fine"` },
  });
});
