import assert from 'node:assert/strict';
import { McpClient, type TestWorkspace } from '@remit/testing';
import { latency } from '../measure.js';

const SECTION =
  '## Section\n\nRevenue **rose** in each region.\n\n| Region | Change |\n| - | -: |\n| North | 12% |\n\n';
const rows = (count: number): string =>
  Array.from({ length: count }, (_, index) => `Item ${index},Team ${index % 7},${index * 3.25}\n`).join('');

export async function suite({ owner }: TestWorkspace): Promise<Record<string, Record<string, string>>> {
  const agent = await McpClient.connect(owner.agent, '2026');
  const saving = async (
    artifact: string,
    kind: string,
    source?: { path: string; content: string },
  ): Promise<string> => {
    await agent.ok('artifact_pull', { name: artifact, kind });
    if (source) await agent.ok('artifact_file_write', { artifact, ...source });
    let version = 0;
    return latency(async () => assert.equal((await agent.ok('artifact_save', { artifact })).version, ++version), 7);
  };
  const figures: Record<string, Record<string, string>> = {};
  for (const kind of ['page', 'document', 'slides', 'chart', 'sheet']) {
    figures[`Save the ${kind} starter`] = { MCP: await saving(kind, kind) };
  }
  const document = { path: 'document.md', content: `# Long\n\n${SECTION.repeat(2000)}` };
  figures['Save a document of 2,000 sections'] = { MCP: await saving('long', 'document', document) };
  const sheet = { path: 'sheets/Data.csv', content: `Item,Team,Spent\n${rows(10_000)}` };
  figures['Save a sheet of 10,000 rows'] = { MCP: await saving('large', 'sheet', sheet) };
  await agent.close();
  return figures;
}
