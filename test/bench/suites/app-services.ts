import assert from 'node:assert/strict';
import { createHmac } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { eventually, freePort } from '@remit/testing';
import { Pool } from 'undici';
import { sealFor } from '../../secrets.js';
import { serviceApp } from '../../service-app.js';
import { latency, type Suite } from '../measure.js';

const app = 'bench';
const SECRET = 'a secret for the benchmark';
const MANIFEST = {
  tools: ['member_search'],
  schedules: [{ name: 'yearly', cron: '0 0 1 7 *' }],
  webhooks: [{ service: 'github', verify: 'github', secret: 'KEY' }],
};

export const suite: Suite = async (workspace) => {
  const { server, owner } = workspace;
  const port = await freePort();
  const upstream = createServer(({ headers }, response) => response.end(String(headers.authorization === SECRET)));
  await once(upstream.listen(port, '127.0.0.1'), 'listening');
  await server.halt();
  server.env.REMIT_EGRESS_ALLOW = `127.0.0.1:${port}`;
  await server.boot();
  const { host } = new URL(await serviceApp(workspace, app, MANIFEST));
  const sealed = await sealFor(owner.agent, 'KEY', SECRET, [`127.0.0.1:${port}`]);
  await owner.console.ok('app_setting_set', { app, ...sealed });
  await owner.console.ok('app_access_set', { app, access: 'public' });

  const pool = new Pool(`http://127.0.0.1:${server.env.PORT ?? ''}`);
  const ask = async (expected: string, path: string, headers = {}, body?: string): Promise<void> => {
    const answer = await pool.request({ method: body ? 'POST' : 'GET', path, headers: { host, ...headers }, body });
    assert.ok((await answer.body.text()).includes(expected));
  };
  const out = (request: object): string =>
    `/out?${new URLSearchParams({ request: JSON.stringify(request) }).toString()}`;
  let deliveries = 0;
  const deliver = (): Promise<void> => {
    const body = JSON.stringify({ number: ++deliveries });
    const signature = `sha256=${createHmac('sha256', SECRET).update(body).digest('hex')}`;
    return ask('stored', '/webhooks/github', { 'x-hub-signature-256': signature }, body);
  };

  /** From the due time to the first line of the handler. A new key puts the app to sleep. */
  const lateness = async (): Promise<number> => {
    await owner.console.ok('app_secret_rotate', { app });
    const due = new Date((Math.ceil(Date.now() / 1000) + 4) * 1000);
    await server.sql('UPDATE app_schedule SET next_at = $1', [due]);
    const ran = await eventually(async () => {
      const sql = `SELECT log FROM app_schedule_run WHERE due_at = $1 AND outcome = 'succeeded'`;
      return (await server.sql<{ log: string[] }>(sql, [due]))[0];
    });
    return Number(/\d+$/.exec(ran.log.join())?.[0]) - due.getTime();
  };
  const late: number[] = [];
  while (late.length < 5) late.push(await lateness());

  const withSecret = out({ url: `http://127.0.0.1:${port}/`, headers: { authorization: '$KEY' } });
  const toolCall = out({ url: 'http://remit.internal/api/v1/member_search', method: 'POST' });
  const figures = {
    'Due time to handler, app asleep, worst of 5': `${Math.max(...late)} ms`,
    'A request that the app answers itself': await latency(() => ask('APP_SECRET', '/'), 300),
    'The same with a request out that carries a secret': await latency(() => ask('true', withSecret), 300),
    'The same with a tool call': await latency(() => ask(owner.email, toolCall), 300),
    'A signed delivery, stored': await latency(deliver, 300),
  };
  upstream.close();
  await pool.close();
  return Object.fromEntries(Object.entries(figures).map(([name, Remit]) => [name, { Remit }]));
};
