import assert from 'node:assert/strict';
import type { TestWorkspace } from '@remit/testing';
import { latency } from '../measure.js';

/** `tools/list` for an owner, who is offered the most. */
export async function suite({ owner }: TestWorkspace): Promise<Record<string, Record<string, string>>> {
  const agent = owner.agent.with({
    accept: 'application/json, text/event-stream',
    'mcp-protocol-version': '2025-11-25',
  });
  const body = JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/list' });
  const table: Record<string, Record<string, string>> = {};
  for (const path of ['/mcp', '/mcp?tools=core']) {
    const list = async (): Promise<string> => (await agent.fetch(path, { method: 'POST', body })).text();
    const text = await list();
    const { tools } = (JSON.parse(text.slice(text.indexOf('{'))) as { result: { tools: unknown[] } }).result;
    const time = await latency(async () => assert.equal((await list()).length, text.length), 1000);
    table[path] = { Tools: String(tools.length), Size: `${(text.length / 1000).toFixed(1)} KB`, Time: time };
  }
  return table;
}
