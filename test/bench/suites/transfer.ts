import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Actor, TestWorkspace } from '@remit/testing';
import { residentMemory, timed } from '../measure.js';

function csvOf(rows: number): string {
  const lines = Array.from({ length: rows }, (_, n) => {
    const due = `${(n % 28) + 1}.${(n % 12) + 1}.2027`;
    return [
      `S-${n}`,
      `Supplier ${n}`,
      `${n % 9000},${String(n % 100).padStart(2, '0')}`,
      n % 500,
      due,
      n % 2 ? 'yes' : 'no',
    ].join(';');
  });
  return `Code;Name;Credit;Staff;Due;Active\n${lines.join('\n')}\n`;
}

async function importFile(
  agent: Actor,
  object: string,
  file_name: string,
  body: string | Buffer,
  rows: number,
): Promise<void> {
  const { upload } = (await (await agent.fetch('/api/v1/uploads', { method: 'POST', body })).json()) as {
    upload: string;
  };
  let answer = await agent.call('record_import', { object, file_name, upload });
  while (answer.exec) answer = await agent.call('exec_wait', { id: answer.exec.id });
  assert.equal(answer.data?.created, rows, JSON.stringify(answer));
}

/** How long the work takes, the server's peak memory so far, and the slowest other call meanwhile. */
async function measured(
  { server, owner }: TestWorkspace,
  work: () => Promise<unknown>,
): Promise<Record<string, string>> {
  const state = { done: false, slowest: 0 };
  const probe = async (): Promise<void> => {
    for (; !state.done; await sleep(100))
      state.slowest = Math.max(state.slowest, await timed(() => owner.agent.ok('member_search')));
  };
  const [ms] = await Promise.all([timed(work).finally(() => (state.done = true)), probe()]);
  return {
    Time: `${(ms / 1000).toFixed(1)} s`,
    'Peak memory': residentMemory(server.pid, 'VmHWM'),
    'Slowest other call': `${state.slowest.toFixed(0)} ms`,
  };
}

/** Files of six columns with semicolons, decimal commas and dotted dates, from upload to commit, with history. */
export async function suite(workspace: TestWorkspace): Promise<Record<string, Record<string, string>>> {
  const { agent } = workspace.owner;
  const download = async (object: string, format: string): Promise<Buffer> =>
    Buffer.from(
      await (await fetch((await agent.ok<{ url: string }>('record_export', { object, format })).url)).arrayBuffer(),
    );

  const table: Record<string, Record<string, string>> = {};
  for (const rows of [100_000, 1_000_000]) {
    const [object, size, csv] = [`supplier_${rows}`, rows.toLocaleString('en'), csvOf(rows)];
    table[`Import ${size}, CSV`] = await measured(workspace, () => importFile(agent, object, 'list.csv', csv, rows));
    table[`Export ${size}, CSV`] = await measured(workspace, async () => {
      assert.equal((await download(object, 'csv')).toString().split('\n').length, rows + 2);
    });
    let workbook: Buffer = Buffer.alloc(0);
    table[`Export ${size}, xlsx`] = await measured(workspace, async () => (workbook = await download(object, 'xlsx')));
    table[`Import ${size}, xlsx`] = await measured(workspace, () =>
      importFile(agent, `${object}_again`, 'list.xlsx', workbook, rows),
    );
  }
  return table;
}
