import assert from 'node:assert/strict';
import type { TestWorkspace } from '@remit/testing';
import { driverFor, WIRES, type Driver } from '../drivers.js';
import { latency, timed } from '../measure.js';

const ROWS = Number(process.env.BENCH_ROWS ?? 1_000_000);
const BATCH = 10_000;
const [FORMS, FIELDS] = [100, 20];
const solution = 'large';

const range = (length: number): number[] => Array.from({ length }, (_, nth) => nth);

const DIMENSIONS = range(FIELDS).map((nth) => ({ name: `field_${nth}`, type: nth % 4 === 3 ? 'decimal' : 'text' }));

let round = 0;

/** A change to another field each time. */
function relabelling(): object {
  round += 1;
  return {
    form: `thing_${round % FORMS}`,
    field: `field_${Math.floor(round / FORMS) % FIELDS}`,
    label: `Label ${round}`,
  };
}

async function inAnEdit<Result>(call: Driver, work: (edit: string) => Promise<Result>): Promise<Result> {
  const { edit } = await call<{ edit: string }>('solution_edit_begin', { solution });
  const result = await work(edit);
  await call('solution_edit_commit', { edit });
  return result;
}

const batch = (call: Driver, edit: string): Promise<unknown> =>
  call('solution_edit_apply', {
    edit,
    edits: range(500).map(() => ({ tool: 'form_field_configure', params: relabelling() })),
  });

/** The median time of committing 500 edits that touch every form. */
async function commit(call: Driver): Promise<string> {
  const times: number[] = [];
  while (times.length < 7) {
    const { edit, version } = await call<{ edit: string; version: number }>('solution_edit_begin', { solution });
    await batch(call, edit);
    const save = async (): Promise<void> =>
      assert.equal((await call<{ version: number }>('solution_edit_commit', { edit })).version, version + 1);
    times.push(await timed(save));
  }
  return `${(times.toSorted((a, b) => a - b)[3] ?? NaN).toFixed(1)} ms`;
}

async function firstPage(call: Driver, more: object = {}): Promise<void> {
  const params = { solution, grid: 'entry', view: 'entry', ...more };
  assert.equal((await call<{ items: unknown[] }>('grid_query', params)).items.length, 25);
}

async function fill({ owner: { agent }, server }: TestWorkspace): Promise<void> {
  await agent.ok('object_create', { name: 'account', dimensions: [{ name: 'name', type: 'text' }] });
  const accounts = range(1000).map((nth) => ({ name: `Account ${nth}` }));
  const { outcomes } = await agent.ok<{ outcomes: { id: string }[] }>('record_bulk_insert', {
    object: 'account',
    rows: accounts,
  });
  const dimensions = [
    { name: 'number', type: 'text' },
    { name: 'account', type: 'reference', target: 'account' },
    { name: 'amount', type: 'decimal', indexed: true },
  ];
  await agent.ok('object_create', { name: 'entry', dimensions });
  for (let done = 0; done < ROWS; done += BATCH) {
    const rows = range(BATCH).map((nth) => ({
      number: `E-${done + nth}`,
      account: outcomes[nth % 1000]?.id,
      amount: nth,
    }));
    await agent.ok('record_bulk_insert', { object: 'entry', rows });
  }
  await server.sql('VACUUM ANALYZE');
}

/** A solution with 100 forms of 20 fields, each with its grid, actions and screens, and a grid over `BENCH_ROWS` rows. */
export async function suite(workspace: TestWorkspace): Promise<Record<string, Record<string, string>>> {
  const { agent, console: person } = workspace.owner;
  const things = range(FORMS).map((nth) => `thing_${nth}`);
  for (const name of things) await agent.ok('object_create', { name, dimensions: DIMENSIONS });
  await fill(workspace);
  await agent.ok('solution_create', { name: solution });
  await inAnEdit(
    (tool, params) => agent.ok(tool, params),
    async (edit) => {
      for (const objects of [things, ['entry']]) await agent.ok('screenflow_generate', { edit, objects });
    },
  );
  await person.ok('solution_publish', { solution });

  const measures: Record<string, (call: Driver) => Promise<string>> = {
    'A staged edit': (call) =>
      inAnEdit(call, (edit) => latency(() => call('form_field_configure', { edit, ...relabelling() }), 300)),
    'A batch of 500 edits': (call) => inAnEdit(call, (edit) => latency(() => batch(call, edit), 9)),
    'Their commit': commit,
    'A page of solution_map': async (call) => {
      const map = await call<{ forms: unknown[] }>('solution_map', { solution });
      assert.equal(map.forms.length, FORMS + 1);
      return `${JSON.stringify(map).length} characters, ${await latency(() => call('solution_map', { solution }))}`;
    },
    "A grid's first page": (call) => latency(() => firstPage(call), 30),
    'The same, sorted by an index': (call) => latency(() => firstPage(call, { sort: ['-amount'] }), 30),
    'The same, sorted by no index': (call) => latency(() => firstPage(call, { sort: ['number'] }), 3),
    'Submit a form': (call) =>
      latency(() => call('action_dispatch', { solution, action: 'thing_0_create', input: { field_0: 'x' } }), 50),
  };
  const table: Record<string, Record<string, string>> = {};
  for (const [title, measure] of Object.entries(measures)) {
    const row: Record<string, string> = (table[title] = {});
    for (const [name, wire] of Object.entries(WIRES)) row[name] = await measure(driverFor(agent, wire));
  }
  return table;
}
