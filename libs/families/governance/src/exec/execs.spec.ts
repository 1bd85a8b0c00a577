import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, it } from '@jest/globals';
import { Actor, eventually, TestServer } from '@remit/testing';
import { sharedServer } from '../../../../../test/shared-server.js';

const t = sharedServer({ FIXTURE_TOOLS: '1', REMIT_WAIT_SECONDS: '1' });

const file = () => join(t.server.dataDir, `${t.workspace.slug}.txt`);
const start = async (ms) => (await t.agent.call('fixture_append', { file: file(), ms })).exec.id;
const end = (id, ms) =>
  eventually(async () => {
    const answer = await t.agent.call('exec_wait', { id });
    return answer.status === 'running' ? undefined : answer;
  }, ms);

describe('an exec', () => {
  it("shows its progress, and gives its call's result to the grant that made it alone", async () => {
    const id = await start(2500);
    expect((await t.agent.ok('exec_search', { id })).items).toMatchObject([{ state: 'running', progress: 0.5 }]);
    const { agent } = await t.workspace.add('builder');
    expect((await agent.ok('exec_search')).total_count).toBe(0);
    for (const tool of ['exec_wait', 'exec_cancel']) expect((await agent.call(tool, { id })).error).toBe('not_found');
    expect(await end(id)).toMatchObject({ status: 'done', meta: { tool: 'fixture_append' } });
    expect((await t.agent.ok('exec_cancel', { id })).state).toBe('done');
  });

  it('stops when it is cancelled on another replica', async () => {
    const replica = await TestServer.start({ env: { REMIT_DATA_DIR: t.server.dataDir, REMIT_ROLES: 'api' } });
    try {
      const id = await start(3000);
      expect((await new Actor(replica.origin, t.agent.headers).ok('exec_cancel', { id })).state).toBe('cancelled');
      const { error, correlation_id } = await end(id);
      await sleep(2500);
      expect([error, existsSync(file())]).toEqual(['cancelled', false]);
      expect((await t.agent.ok('event_search', { correlation_id })).items).toMatchObject([
        { refusal: 'cancelled' },
        { outcome: 'running' },
      ]);
    } finally {
      await replica.stop();
    }
  }, 60_000);

  it('is taken up again after kill -9', async () => {
    const id = await start(2500);
    await t.server.halt('SIGKILL');
    await t.server.boot();
    expect((await end(id, 60_000)).status).toBe('done');
    expect(readFileSync(file(), 'utf8')).toBe(`${t.owner.email}\n`);
  }, 90_000);
});
