import assert from 'node:assert/strict';
import type { JsonObject } from '@remit/kernel';
import { McpClient, type TestWorkspace } from '@remit/testing';
import { latency } from '../measure.js';

const ATTRIBUTES = ['title:string:required', 'body:text', 'status:choice(open,closed):default=open', 'due:date'];

export async function suite({ owner }: TestWorkspace): Promise<Record<string, Record<string, string>>> {
  const agent = await McpClient.connect(owner.agent, '2026');
  const on = { app: 'desk', branch: 'bench' };
  await agent.ok('app_create', { name: on.app });
  await agent.ok('app_branch_create', on);
  const call = (tool: string, params: object = {}): Promise<JsonObject> => agent.ok(tool, { ...on, ...params });
  let made = 0;
  const generate = (tool: string, params: (number: number) => object): Promise<string> =>
    latency(async () => assert.notDeepEqual((await agent.ok(tool, { ...on, ...params(++made) })).changed, []), 5);
  const read = (tool: string): Promise<string> =>
    latency(async () => assert(Number((await call(tool)).total_count) > 0));
  await call('app_model_create', { name: 'ticket', attributes: ['step_0:string', ...ATTRIBUTES] });
  await call('app_namespace_create', { name: 'staff', sign_in: ['workspace'] });
  let step = 0;

  const round = async (): Promise<Record<string, string>> => ({
    Model: await generate('app_model_create', (n) => ({ name: `thing${n}`, attributes: ATTRIBUTES })),
    Pages: await generate('app_page_create', (n) => ({ name: `page${n}`, namespace: 'staff', model: 'ticket' })),
    Schedule: await generate('app_schedule_create', (n) => ({ name: `job${n}`, cron: '0 3 * * *' })),
    Rename: await generate('app_model_change', () => ({
      ...{ name: 'ticket', change: 'rename' },
      args: [`step_${step}`, `step_${++step}`],
    })),
    'Read models': await read('app_model_search'),
    'Read pages': await read('app_page_search'),
  });
  const small = await round();
  await call('app_namespace_create', { name: 'portal', sign_in: ['password'] });
  const large = await round();
  await agent.close();
  return { 'Up to 6 models': small, 'Up to 11, with passwords': large };
}
