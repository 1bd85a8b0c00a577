import { afterEach, beforeEach, expect, it } from '@jest/globals';
import { REFUSALS } from '@remit/kernel';
import { eventually, McpClient } from '@remit/testing';
import { sharedServer } from '../../../../../test/shared-server.js';
import { TOPICS } from './show-guide.tool.js';

// Over MCP a held call comes back after this wait.
const t = sharedServer({ REMIT_WAIT_SECONDS: '0.3' });

let client;
beforeEach(async () => (client = await McpClient.connect(t.agent, '2026')));
afterEach(() => client.close());

/** Follows a call to its end as the guide says to, while the owner allows it. */
async function toEnd(answer) {
  if (answer.held) return toEnd(await t.workspace.allow(answer.held.id, client));
  return answer.exec ? toEnd(await client.call('exec_wait', { id: answer.exec.id })) : answer;
}

it.each(TOPICS)('has recipes for %s that work as they are written', async (topic) => {
  const steward = await t.workspace.add('builder', undefined, '--steward');
  const { text } = await client.ok('guide_show', { topic });
  const blocks = [...text.matchAll(/^```(call|result)\n(\w*) ?(.*?)\n```$/gms)];
  expect(blocks.length).toBeGreaterThan(2);

  const results = {};
  let last;
  for (const [, kind, tool, json] of blocks) {
    if (kind === 'result') {
      expect(last).toMatchObject(JSON.parse(json));
      continue;
    }
    const filled = json.replace(/<(\w+(\.\w+)+)>/g, (_, path) =>
      path.split('.').reduce((part, key) => part[key], results),
    );
    const answer = await toEnd(await client.call(tool, JSON.parse(filled)));
    expect({ tool, ...answer }).toMatchObject({ status: 'done' });
    last = results[tool] = { ...answer.data, meta: answer.meta };
    if (tool === 'proposal_create') await steward.console.ok('proposal_answer', { id: last.id, answer: 'approve' });
    if (tool === 'app_create') await eventually(() => client.ok('connection_show', { connection: last.name }));
  }
});

it('names only tools, fields and refusals that exist', async () => {
  const known = `${await (await t.agent.fetch('/api/v1/openapi.json')).text()} ${JSON.stringify(REFUSALS)}`;
  const pages = await Promise.all(TOPICS.map((topic) => client.ok('guide_show', { topic })));
  const names = pages.flatMap(({ text }) => [...text.matchAll(/`([a-z]+(?:_[a-z]+)+)`/g)].map(([, name]) => name));
  expect(names.length).toBeGreaterThan(40);
  expect(names.filter((name) => !known.includes(`"${name}"`))).toEqual([]);
  expect(client.sdk.getInstructions()).toContain('guide_show');
});
