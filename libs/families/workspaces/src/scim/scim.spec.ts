import { beforeEach, expect, it } from '@jest/globals';
import { Actor, signIn, TestWorkspace } from '@remit/testing';
import { sharedServer } from '../../../../../test/shared-server.js';

const t = sharedServer();

const URN = 'urn:ietf:params:scim';

async function directoryOf({ owner }) {
  const { token } = await owner.console.ok('workspace_scim_set');
  const actor = Actor.withToken(t.server.origin, token).with({ 'content-type': 'application/scim+json' });
  const send = async (method, path, body) => {
    const response = await actor.fetch(`/scim/v2/${path}`, { method, body: body && JSON.stringify(body) });
    return { ...JSON.parse((await response.text()) || '{}'), http: response.status };
  };
  return {
    ...{ actor, send },
    user: (userName, more) => send('POST', 'Users', { schemas: [`${URN}:schemas:core:2.0:User`], userName, ...more }),
    group: (displayName, users) =>
      send('POST', 'Groups', {
        schemas: [`${URN}:schemas:core:2.0:Group`],
        displayName,
        members: users.map(({ id }) => ({ value: id })),
      }),
    patch: (path, ...Operations) => send('PATCH', path, { schemas: [`${URN}:api:messages:2.0:PatchOp`], Operations }),
    find: (filter) => send('GET', `Users?${new URLSearchParams({ filter })}`),
  };
}

let scim;
beforeEach(async () => (scim = await directoryOf(t.workspace)));

const memberLike = async (keyword) => (await t.owner.console.ok('member_search', { keyword })).items[0];

it('adds users, finds them in any letter case, pages them, and stores no password', async () => {
  const user = await scim.user('First.User', {
    ...{ externalId: 'e1', password: 'never stored', name: { givenName: 'First', familyName: 'User' } },
    emails: [{ value: 'First@Example.com', type: 'work', primary: true }],
    [`${URN}:schemas:extension:enterprise:2.0:User`]: { department: 'Sales' },
  });
  expect(user).toMatchObject({
    http: 201,
    active: true,
    meta: { location: `${t.server.origin}/scim/v2/Users/${user.id}` },
  });
  expect(await memberLike('first@example.com')).toMatchObject({ name: 'First User', role: 'member' });
  await Promise.all([2, 3, 4].map((n) => scim.user(`user${n}@example.com`)));

  for (const filter of ['userName eq "first.user"', 'externalId eq "e1"'])
    expect((await scim.find(filter)).Resources).toMatchObject([{ id: user.id }]);
  expect(await scim.find('userName eq "nobody"')).toMatchObject({ http: 200, totalResults: 0 });
  const page = await scim.send('GET', 'Users?startIndex=4&count=2');
  expect([page.totalResults, page.Resources.length]).toEqual([4, 1]);
  expect(await scim.user('FIRST.USER', { emails: [{ value: 'x@example.com' }] })).toMatchObject({
    http: 409,
    scimType: 'uniqueness',
  });
  expect([(await scim.user('no address')).http, (await scim.user()).http, (await scim.find('((')).http]).toEqual([
    400, 400, 400,
  ]);
  for (const path of ['ServiceProviderConfig', 'Schemas', 'ResourceTypes'])
    expect((await scim.send('GET', path)).http).toBe(200);

  const history = JSON.stringify(await t.server.sql(`SELECT state FROM version WHERE tool = 'scim change'`));
  expect([history.includes('Sales'), history.includes('never stored')]).toEqual([true, false]);
});

it('filters by, and patches, attributes that a user does not have yet', async () => {
  const { id } = await scim.user('bare@example.com');
  expect((await scim.user('other@example.com', { emails: [null] })).http).toBe(201);
  const values = {
    'emails[type eq "work"].value': 'work@example.com',
    'addresses[type eq "work"].locality': 'Leeds',
    'addresses[type eq "work"].country': 'GB',
    'name.givenName': 'Bare',
  };
  const operations = Object.entries(values).map(([path, value]) => ({ op: 'Add', path, value }));
  expect(await scim.find('name.givenName eq "Bare"')).toMatchObject({ http: 200, totalResults: 0 });
  expect((await scim.patch(`Users/${id}`, ...operations)).addresses).toEqual([
    { type: 'work', locality: 'Leeds', country: 'GB' },
  ]);
  for (const filter of ['emails[type eq "work"].value eq "work@example.com"', 'NAME.givenName eq "Bare"']) {
    expect((await scim.find(filter)).Resources).toMatchObject([{ id }]);
  }
});

it.each([
  ['a patch without a path', (path) => scim.patch(path, { op: 'replace', value: { active: false } })],
  ['a patch with "False"', (path) => scim.patch(path, { op: 'Replace', path: 'active', value: 'False' })],
  ['a deletion', (path) => scim.send('DELETE', path)],
])("ends a leaver's grants and streams at once, on %s", async (_, leave) => {
  const leaver = await t.workspace.add('builder');
  const { id } = await scim.user(leaver.email);
  const stream = await leaver.agent.with({ accept: 'text/event-stream' }).fetch('/mcp');
  expect((await leave(`Users/${id}`)).http).toBeLessThan(300);
  expect((await leaver.agent.call('server_ping')).status).toBe('unauthenticated');
  await stream.text();
});

it('keeps groups in step, through concurrent patches and a return', async () => {
  const users = await Promise.all([1, 2, 3].map((n) => scim.user(`user${n}@example.com`)));
  const path = `Groups/${(await scim.group('Finance', [users[0]])).id}`;
  const inGroup = async () =>
    (await t.owner.console.ok('group_search')).items.map(({ name, members }) =>
      [name, ...members.map((email) => email[4])].join(' '),
    );
  await Promise.all(
    users.slice(1).map(({ id }) => scim.patch(path, { op: 'add', path: 'members', value: [{ value: id }] })),
  );
  expect(await inGroup()).toEqual(['Finance 1 2 3']);
  await scim.patch(path, { op: 'remove', path: `members[value eq "${users[0].id}"]` });
  await scim.patch(
    path,
    { op: 'Remove', path: 'members', value: [{ value: users[1].id }] },
    { op: 'replace', path: 'displayName', value: 'Money' },
  );
  expect(await inGroup()).toEqual(['Money 3']);
  for (const [value, expected] of [
    [false, 'Money'],
    [true, 'Money 3'],
  ]) {
    await scim.patch(`Users/${users[2].id}`, { op: 'replace', path: 'active', value });
    expect(await inGroup()).toEqual([expected]);
  }
  await scim.send('DELETE', path);
  expect(await inGroup()).toEqual(['Money']);
});

it('keeps the last owner, and moves no account to another address', async () => {
  const path = `Users/${(await scim.user(t.owner.email)).id}`;
  expect((await scim.send('DELETE', path)).http).toBe(409);
  await scim.patch(path, { op: 'replace', path: 'userName', value: 'someone-else@example.com' });
  expect((await t.owner.console.ok('user_whoami')).person.email).toBe(t.owner.email);
});

it('has a token that opens no tool and no other workspace, and that no grant can stand in for', async () => {
  const { id } = await scim.user('user@example.com');
  const other = await directoryOf(await TestWorkspace.create(t.server));
  expect([(await other.send('GET', `Users/${id}`)).http, (await other.send('GET', 'Users')).totalResults]).toEqual([
    404, 0,
  ]);
  expect((await scim.actor.call('server_ping')).status).toBe('unauthenticated');
  expect((await t.agent.fetch('/scim/v2/Users')).status).toBe(401);
  await t.owner.console.ok('workspace_scim_set', { enabled: false });
  expect((await scim.send('GET', 'Users')).http).toBe(401);
});

it('has a token that ends for good when the workspace is archived', async () => {
  for (const archived of [true, false]) await t.owner.console.ok('workspace_archive', { archived });
  expect((await scim.send('GET', 'Users')).http).toBe(401);
});

it('learns nothing of the sign-ins of someone whom it enrolled', async () => {
  const home = await TestWorkspace.create(t.server);
  const { email } = home.owner;
  await scim.user(email);
  const signInsIn = async ({ owner }) =>
    (await owner.console.ok('event_search', { per_page: 100 })).items.filter(
      (event) => event.tool.includes('sign-in') && JSON.stringify(event).includes(email),
    ).length;
  const before = await signInsIn(home);

  const session = await signIn(t.server, email);
  expect([await signInsIn(home), await signInsIn(t.workspace)]).toEqual([before + 2, 0]);
  // The console opens the first of these.
  expect((await session.ok('user_whoami')).workspaces.map(({ slug }) => slug)).toEqual([home.slug, t.workspace.slug]);
});
