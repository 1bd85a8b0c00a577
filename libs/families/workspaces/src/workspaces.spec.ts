import { describe, expect, it } from '@jest/globals';
import { Actor, signIn, signInLink, TestWorkspace } from '@remit/testing';
import { sharedServer } from '../../../../test/shared-server.js';

const t = sharedServer();

const setRole = (actor, { email }, role) => actor.call('member_role_set', { member: email, role });

describe('members', () => {
  it('keeps an owner, even when two step down at once', async () => {
    expect((await t.owner.console.call('member_archive', { member: t.owner.email })).error).toBe('last_owner');
    const second = await t.workspace.add('owner');
    const answers = await Promise.all([t.owner, second].map((person) => setRole(person.console, person, 'admin')));
    expect(answers.map(({ error }) => error).sort()).toEqual(['last_owner', undefined]);
  });

  it('lets nobody reach above their own role', async () => {
    const admin = await t.workspace.add('admin');
    expect((await setRole(admin.console, admin, 'owner')).error).toBe('forbidden');
    expect((await setRole(admin.agent, t.owner, 'viewer')).error).toBe('forbidden');
    expect((await admin.console.call('member_archive', { member: t.owner.email })).error).toBe('forbidden');
  });

  it('holds a promotion for an owner at any level and from the console, and lets a demotion through', async () => {
    const [admin, member] = [await t.workspace.add('admin'), await t.workspace.add('member')];
    await t.workspace.setLevel('member_role_set', 'allow');
    expect((await setRole(admin.agent, member, 'viewer')).status).toBe('done');
    expect((await setRole(admin.console, member, 'admin')).status).toBe('held');
    const { held } = await setRole(admin.agent, member, 'builder');
    expect((await admin.console.call('held_answer', { id: held.id, answer: 'allow' })).error).toBe('forbidden');
    expect((await t.workspace.allow(held.id, admin.agent)).data.role).toBe('builder');
  });

  it("ends a leaver's grants for good", async () => {
    const leaver = await t.workspace.add('builder');
    await t.owner.console.ok('member_archive', { member: leaver.email });
    expect((await leaver.console.call('member_search')).error).toBe('not_found');
    await t.workspace.add('builder', leaver.email);
    expect((await leaver.agent.call('server_ping')).status).toBe('unauthenticated');
  });
});

describe('workspaces', () => {
  it('is never chosen by default, and a token reaches only its own', async () => {
    const session = await signIn(t.server, t.owner.email);
    expect((await session.call('member_search')).error).toBe('workspace_required');
    const slug = `${t.workspace.slug}-two`;
    await session.ok('workspace_create', { name: 'Two', slug });
    expect((await session.call('workspace_create', { name: 'Again', slug })).error).toBe('taken');
    expect((await session.call('workspace_create', { name: 'Bad', slug: 'Not A Slug' })).error).toBe('invalid');
    expect([
      (await session.ok('workspace_search')).total_count,
      (await t.agent.ok('workspace_search')).total_count,
    ]).toEqual([2, 1]);
    expect((await t.agent.call('workspace_show', { workspace: slug })).error).toBe('not_found');
  });

  it('must be named in each call of a grant that covers several', async () => {
    const other = await TestWorkspace.create(t.server);
    const { member } = await t.server.remit('member', 'add', other.slug, t.owner.email, '--role', 'viewer');
    await t.server.sql(
      'INSERT INTO grant_seat SELECT workspace_id, $1, id, person_id, false, 1 FROM member WHERE id = $2',
      [(await t.agent.ok('user_whoami')).grant.id, member],
    );
    expect((await t.agent.call('workspace_show')).error).toBe('workspace_required');
    expect((await t.agent.ok('workspace_show', { workspace: other.slug })).slug).toBe(other.slug);
    expect((await t.agent.call('workspace_set', { workspace: other.slug, name: 'Mine' })).error).toBe('forbidden');
    await other.setLevel('server_ping', 'deny');
    expect((await t.agent.call('server_ping')).error).toBe('unknown_tool');
  });
});

describe('signing in', () => {
  it('takes a POST to the link, once, and not from another site', async () => {
    const link = await signInLink(t.server, t.owner.email);
    const post = (headers) => fetch(link, { method: 'POST', redirect: 'manual', headers });
    expect((await fetch(link)).headers.has('set-cookie')).toBe(false);
    expect((await post({ origin: 'http://elsewhere.example' })).status).toBe(403);
    const [first, second] = (await Promise.all([post(), post()])).sort((a, b) => a.status - b.status);
    expect([first.status, second.status]).toEqual([303, 410]);
    expect(first.headers.get('set-cookie')).toMatch(/HttpOnly; SameSite=Lax/);
  });

  it('ends one session or all', async () => {
    const [second, third] = [await signIn(t.server, t.owner.email), await signIn(t.server, t.owner.email)];
    const statuses = () =>
      Promise.all(
        [t.owner.console, second, third, t.agent].map(async (actor) => (await actor.call('server_ping')).status),
      );
    await third.ok('user_logout');
    expect(await statuses()).toEqual(['done', 'done', 'unauthenticated', 'done']);
    await second.ok('user_logout', { everywhere: true });
    expect(await statuses()).toEqual(['unauthenticated', 'unauthenticated', 'unauthenticated', 'done']);
  });

  it('shows a stranger nothing that names a tool or a workspace', async () => {
    const stranger = new Actor(t.server.origin, {});
    const [asset] = /\/assets\/[^"]+\.js/.exec(await (await t.owner.console.fetch('/')).text());
    const token = t.agent.headers.authorization.slice('Bearer '.length);
    for (const path of [
      '/',
      asset,
      '/api/v1/openapi.json',
      '/api/v1/live',
      '/api/v2',
      `/api/v1/server_ping?access_token=${token}`,
    ]) {
      const response = await stranger.fetch(path);
      expect([path, response.status, await response.text()]).toEqual([path, 401, '']);
    }
    expect(await (await stranger.fetch('/health')).json()).toEqual({ ok: true });
    expect(await (await stranger.fetch('/sign-in')).text()).not.toMatch(/record_|held_|development/);
  });
});
