import { setTimeout } from 'node:timers/promises';
import { afterAll, describe, expect, it } from '@jest/globals';
import { Actor, eventually, Mailbox, signIn, signInLink, SoftPasskey, Visitor } from '@remit/testing';
import { sharedServer } from '../../../../test/shared-server.js';

const mailbox = await Mailbox.open();
afterAll(() => mailbox.close());

const t = sharedServer({ SMTP_URL: mailbox.url });

const holding = ({ token }) => Actor.withToken(t.server.origin, token);
const alive = (...actors) =>
  Promise.all(actors.map(async (actor) => (await actor.call('server_ping')).status === 'done'));
const linkTo = async (email) => /http\S+/.exec((await mailbox.latestTo(email)).text)[0];

describe('issued connections', () => {
  it('are claimed by members of the group, within their scope and time, until they leave it', async () => {
    const [inside, outside] = [await t.workspace.add('member'), await t.workspace.add('builder')];
    await t.workspace.group('Agents', inside);
    const scope = { effect: 'read', families: ['objects'] };
    const issued = await t.owner.console.ok('grant_issue', { name: 'Pilot', group: 'agents', days: 3, ...scope });
    const claim = ({ console }, wanted) => console.call('grant_claim', { name: 'Codex', ...wanted });
    expect(issued.token).toBeUndefined();
    for (const refused of [
      claim(outside, scope),
      claim(inside, { effect: 'read' }),
      claim(inside, { families: ['objects'] }),
    ]) {
      expect((await refused).error).toBe('forbidden');
    }
    const client = holding((await claim(inside, scope)).data);
    const [[offer], [grant]] = await Promise.all(
      ['issued', 'connected'].map(async (kind) => (await inside.console.ok('grant_search', { kind })).items),
    );
    expect([offer.group, grant.name, grant.expires_at]).toEqual(['Agents', 'Codex', offer.expires_at]);
    expect((await outside.console.ok('grant_search', { kind: 'issued' })).total_count).toBe(0);
    expect((await inside.console.call('grant_revoke', { grant: issued.id })).error).toBe('not_found');

    await t.workspace.setLevel('group_member_remove', 'allow');
    await t.agent.ok('group_member_remove', { group: 'Agents', members: [inside.email] });
    expect(await alive(client, inside.agent)).toEqual([false, true]);
    await t.owner.console.ok('workspace_policy_set', { members_connect: true });
    const unissued = holding((await claim(outside, {})).data);
    await t.owner.console.ok('member_role_set', { member: outside.email, role: 'member' });
    expect(await alive(unissued)).toEqual([true]);
    await t.owner.console.ok('workspace_policy_set', { members_connect: false });
    expect(await alive(unissued, outside.agent)).toEqual([false, true]);
  });

  it('are needed by someone who is no longer an admin, whose own grants end', async () => {
    const admin = await t.workspace.add('admin');
    await t.owner.console.ok('service_account_create', { name: 'sync', role: 'member' });
    const take = async (tool, more) => holding(await admin.console.ok(tool, { name: 'Mine', ...more }));
    const own = [await take('grant_claim'), await take('grant_issue')];
    const issued = [admin.agent, await take('grant_issue', { service_account: 'sync' })];
    await t.owner.console.ok('member_role_set', { member: admin.email, steward: true });
    expect(await alive(...own)).toEqual([true, true]);
    await t.owner.console.ok('member_role_set', { member: admin.email, role: 'builder' });
    expect(await alive(...own, ...issued)).toEqual([false, false, true, true]);
  });
});

describe('groups', () => {
  it('keep an agent from aiming an approval at another group by renaming', async () => {
    const ids = {};
    for (const name of ['Interns', 'Payroll']) ids[name] = (await t.agent.ok('group_create', { name })).id;
    const add = (group) => t.agent.held('group_member_add', { group, members: [t.owner.email] });
    const [byName, byId] = [await add('Interns'), await add(ids.Interns)];
    await t.agent.ok('group_set', { group: 'Interns', name: 'Trainees' });
    const swap = { group: ids.Payroll, name: 'Interns' };
    expect((await t.agent.call('group_set', swap)).error).toBe('taken');
    expect((await t.workspace.allow(byName)).error).toBe('stale');

    await t.agent.ok('group_set', { group: 'Trainees', name: 'Interns' });
    await t.agent.ok('group_set', { group: 'Payroll', name: ids.Interns });
    expect((await t.workspace.allow(byId)).data).toMatchObject({ id: ids.Interns, members: [t.owner.email] });
    await t.agent.ok('group_set', { group: 'Interns', name: 'Trainees' });
    await t.owner.console.ok('group_set', swap);
  });
});

describe('service accounts', () => {
  const create = async (responsible, more) => {
    await t.owner.console.ok('service_account_create', {
      name: 'sync',
      role: 'builder',
      responsible: responsible.email,
    });
    return t.owner.console.ok('grant_issue', { name: 'Job', service_account: 'sync', ...more });
  };

  it('have their held calls answered by the responsible person, or by an admin once that person has left', async () => {
    const keeper = await t.workspace.add('member');
    const job = holding(await create(keeper));
    const ids = await t.workspace.invoices(2);
    const [first, second] = await Promise.all(
      ids.map((id) => job.held('record_archive', { object: 'invoice', ids: [id] })),
    );
    expect((await t.owner.console.call('held_answer', { id: first, answer: 'allow' })).error).toBe('not_found');
    expect([
      (await keeper.console.ok('held_search')).total_count,
      (await keeper.agent.ok('held_search')).total_count,
    ]).toEqual([2, 0]);
    expect(JSON.stringify(await keeper.console.ok('held_search', { id: first }))).not.toMatch(/INV-|"ids"/);
    await keeper.console.ok('held_answer', { id: first, answer: 'allow' });
    expect((await job.call('held_wait', { id: first })).status).toBe('done');
    await t.owner.console.ok('member_archive', { member: keeper.email });
    expect((await t.workspace.allow(second, job)).status).toBe('done');
  });

  it('can be set not to wait, and can neither sign in nor own or steward', async () => {
    const job = holding(await create(t.owner, { waits: false }));
    expect((await job.call('record_archive', { object: 'invoice', ids: await t.workspace.invoices(1) })).error).toBe(
      'approval_required',
    );
    const { email } = (await job.ok('user_whoami')).person;
    await expect(signInLink(t.server, email)).rejects.toThrow(/not a person/);
    for (const change of [{ role: 'owner' }, { steward: true }]) {
      expect((await t.owner.console.call('member_role_set', { member: email, ...change })).error).toBe('invalid');
    }
  });

  it("rotate their tokens with an overlap, which an admin cannot do to a person's", async () => {
    const first = await create(t.owner);
    const rotate = (grant, more) => t.owner.console.call('grant_rotate', { grant, ...more });
    const second = (await rotate(first.id)).data;
    expect(await alive(holding(first), holding(second))).toEqual([true, true]);
    const third = (await rotate(first.id, { overlap_hours: 0 })).data;
    expect(await alive(...[first, second, third].map(holding))).toEqual([false, false, true]);
    const { agent } = await t.workspace.add('member');
    expect((await rotate((await agent.ok('user_whoami')).grant.id)).error).toBe('not_found');
  });

  it('warn before a token expires', async () => {
    const keeper = await t.workspace.add('member');
    const { id } = await create(keeper);
    await t.server.sql(
      `UPDATE access_grant SET created_at = now() - interval '80 days', expires_at = now() + interval '10 days' WHERE id = $1`,
      [id],
    );
    await t.server.halt();
    await t.server.boot();
    expect((await mailbox.latestTo(keeper.email)).subject).toMatch(/^The token of sync expires on/);
    expect(await t.server.sql('SELECT * FROM expiring_grants()')).toEqual([]);
  });
});

describe('invitations', () => {
  const invite = (actor, emails, role = 'builder') => actor.call('member_invite', { emails, role });

  it('wait for an admin, are mailed, and work once for their own address', async () => {
    const email = `new@${t.workspace.slug}.example.com`;
    await t.workspace.setLevel('member_invite', 'allow');
    const { held } = await invite(t.agent, [` ${email.toUpperCase()}`, email, t.owner.email]);
    expect(mailbox.received.filter(({ to }) => to === email)).toEqual([]);
    const { invitations } = (await t.workspace.allow(held.id)).data;
    expect(invitations.map(({ outcome }) => outcome)).toEqual(['sent', 'member_already']);

    const visitor = new Visitor(t.server.origin);
    await visitor.send(await linkTo(email), {});
    const accept = (actor) => actor.call('invitation_accept', { invitation: invitations[0].id });
    expect((await accept(t.owner.console)).error).toBe('not_found');
    expect((await accept(visitor.console)).data).toEqual({ workspace: t.workspace.slug, role: 'builder' });
    await t.owner.console.ok('member_archive', { member: email });
    expect((await accept(visitor.console)).error).toBe('not_found');

    // Someone who has used their account is never signed in by an invitation, which may be forwarded.
    await invite(t.owner.console, [email]);
    expect(await linkTo(email)).toBe(`${t.server.origin}/account`);
  });

  it('let nobody back in who joined another way and was removed', async () => {
    const email = `leaver@${t.workspace.slug}.example.com`;
    const [{ id }] = (await invite(t.owner.console, [email], 'admin')).data.invitations;
    const leaver = await t.workspace.add('viewer', email);
    await t.owner.console.ok('member_archive', { member: email });
    const account = await signIn(t.server, leaver.email);
    expect((await account.call('invitation_accept', { invitation: id })).error).toBe('not_found');
  });

  it("end when they expire, are withdrawn or lose their sender, and give no role above the sender's", async () => {
    const admin = await t.workspace.add('admin');
    const emails = ['expired', 'withdrawn', 'orphaned'].map((name) => `${name}@${t.workspace.slug}.example.com`);
    expect([
      (await invite(admin.console, emails, 'owner')).error,
      (await invite(t.agent, emails, 'owner')).error,
    ]).toEqual(['forbidden', 'forbidden']);
    const { invitations } = (await invite(admin.console, emails)).data;
    const endings = [
      (id) => t.server.sql('UPDATE invitation SET expires_at = now() WHERE id = $1', [id]),
      (invitation) => admin.console.ok('invitation_revoke', { invitation }),
      () => t.owner.console.ok('member_role_set', { member: admin.email, role: 'member' }),
    ];
    for (const [index, { id, email }] of invitations.entries()) {
      const invited = await signIn(t.server, email);
      expect((await invited.ok('user_show')).invitations).toMatchObject([{ id }]);
      await endings[index](id);
      expect((await invited.call('invitation_accept', { invitation: id })).error).toBe('not_found');
    }
  });
});

describe('passkeys', () => {
  async function passkeyOf({ console }) {
    const passkey = new SoftPasskey(console);
    return Object.assign(passkey, {
      saved: await console.ok('passkey_add', { response: await passkey.registration() }),
    });
  }

  it("confirm a widening answer: the answerer's own, for that very call", async () => {
    const colleague = await t.workspace.add('member');
    const [own, theirs] = [await passkeyOf(t.owner), await passkeyOf(colleague)];
    const id = await t.agent.held('member_role_set', { member: colleague.email, role: 'admin' });
    const plain = await t.agent.held('member_archive', { member: colleague.email });
    const allow = (passkey) => t.owner.console.call('held_answer', { id, answer: 'allow', passkey });
    expect((await t.owner.console.ok('held_search')).items.map(({ needs_passkey }) => needs_passkey)).toEqual([
      false,
      true,
    ]);
    expect([
      (await allow()).error,
      (await allow(await theirs.allowing(id))).error,
      (await allow(await own.allowing(plain))).error,
    ]).toEqual(['forbidden', 'forbidden', 'invalid']);
    expect((await allow(await own.allowing(id))).status).toBe('done');
    await t.owner.console.ok('held_answer', { id: plain, answer: 'allow' });
  });

  it('sign in once for each challenge, and are changed only after a recent sign-in', async () => {
    const passkey = await passkeyOf(t.owner);
    const visitor = new Visitor(t.server.origin);
    const assertion = passkey.assertion((await (await visitor.send('/sign-in/challenge', {})).json()).challenge);
    const statuses = [
      (await visitor.send('/sign-in/passkey', assertion)).status,
      (await visitor.send('/sign-in/passkey', assertion)).status,
    ];
    expect([statuses, (await visitor.console.ok('user_whoami')).person.email]).toEqual([[200, 422], t.owner.email]);

    expect((await visitor.send('/sign-in/passkey', { ...assertion, id: '\0' })).status).toBe(422);

    await t.server.sql(`UPDATE credential SET created_at = now() - interval '1 hour'`);
    const remove = (actor) => actor.call('passkey_remove', { passkey: passkey.saved.id });
    expect([
      (await remove(t.owner.console)).error,
      (await remove(await signIn(t.server, t.owner.email))).status,
    ]).toEqual(['forbidden', 'done']);
  });
});

describe('emailed links', () => {
  it('get the same answer for any address, go only to known ones, and are limited', async () => {
    const visitor = new Visitor(t.server.origin);
    const ask = (email) => visitor.send('/sign-in', new URLSearchParams({ email }));
    const said = async (email) => /<body>.*/s.exec(await (await ask(email)).text())[0].replace(email, '');
    expect(await said('stranger@example.com')).toBe(await said(t.owner.email));
    await visitor.send(await linkTo(t.owner.email), {});
    expect(await alive(visitor.console)).toEqual([true]);
    expect(JSON.stringify(await t.owner.console.ok('event_search'))).toContain('sign-in by link');

    const refused = await eventually(async () => {
      const response = await ask('stranger@example.com');
      return response.status === 429 && response;
    });
    expect(Number(refused.headers.get('retry-after'))).toBeGreaterThan(60);
    expect(mailbox.received.filter(({ to }) => to === 'stranger@example.com')).toEqual([]);
  });
});

describe('an archived workspace', () => {
  it('is open only to its owners in the console, and comes back without its tokens', async () => {
    const admin = await t.workspace.add('admin');
    await t.workspace.invoices(2);
    await t.owner.console.ok('workspace_archive');
    expect(await alive(t.agent, admin.agent, admin.console, t.owner.console)).toEqual([false, false, false, true]);
    expect((await t.owner.console.call('grant_issue', { name: 'Late' })).error).toBe('forbidden');
    await t.owner.console.ok('workspace_archive', { archived: false });
    expect([
      (await admin.console.ok('record_search', { object: 'invoice' })).total_count,
      await alive(t.agent),
    ]).toEqual([2, [false]]);
  });
});

describe('a request whose body is held back', () => {
  async function holdBack(actor, path, body, meanwhile) {
    const { readable, writable } = new TransformStream();
    const writer = writable.getWriter();
    const response = actor.fetch(path, { method: 'POST', body: readable, duplex: 'half' });
    await writer.write(Buffer.from(' '));
    await setTimeout(1200);
    await meanwhile();
    await writer.write(Buffer.from(JSON.stringify(body)));
    await writer.close();
    return (await response).status;
  }

  it('meets the access that holds once it has arrived', async () => {
    const { console } = t.owner;
    const [removed, demoted] = [await t.workspace.add('admin'), await t.workspace.add('admin')];
    const directory = holding(await console.ok('workspace_scim_set'));
    const user = { schemas: ['urn:ietf:params:scim:schemas:core:2.0:User'], userName: 'late@example.com' };
    const create = (actor, name, meanwhile) => holdBack(actor, '/api/v1/group_create', { name }, meanwhile);
    expect(
      await Promise.all([
        create(t.agent, 'Kept', () => undefined),
        create(removed.agent, 'Removed', () => console.ok('member_archive', { member: removed.email })),
        create(demoted.agent, 'Demoted', () =>
          console.ok('member_role_set', { member: demoted.email, role: 'viewer' }),
        ),
        holdBack(directory, '/scim/v2/Users', user, () => console.ok('workspace_scim_set')),
      ]),
    ).toEqual([200, 403, 403, 401]);
  });
});
