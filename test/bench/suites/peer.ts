import assert from 'node:assert/strict';
import type { TestWorkspace } from '@remit/testing';
import { driverFor, WIRES, type Driver } from '../drivers.js';
import { quantile, residentMemory, timed, underLoad } from '../measure.js';
import { anyCustomer, create, fill, insert, orders, read } from '../orders.js';
import { Directus, type Items } from '../peer/directus.js';

const ROUNDS = 3;

type Work = Record<'read' | 'create' | 'insert', () => Promise<void>>;

const ours = (call: Driver): Work => ({
  read: () => read(call),
  create: () => create(call),
  insert: () => insert(call, 1000),
});

function theirs(items: Items): Work {
  const add = async (count: number): Promise<void> => {
    const rows = orders(count);
    const made = await items.create(rows);
    // Over REST it stores them all, and returns the first hundred.
    assert(made.length >= Math.min(count, 100) && rows.some(({ title }) => title === made[0]?.title));
  };
  return {
    async read() {
      const customer = anyCustomer();
      const found = await items.read(customer);
      assert(found.length === 20 && found.every((item) => item.customer === customer));
    },
    create: () => add(1),
    insert: () => add(1000),
  };
}

/** Each figure with its unit. For a rate more is better, and for a time less. */
async function figuresOf(work: Work): Promise<Record<string, number>> {
  const [reads, creates] = [await underLoad(work.read), await underLoad(work.create)];
  await work.insert();
  return {
    'Reads, /s': reads.rate,
    'Reads, p99 ms': reads.p99,
    'Creates, /s': creates.rate,
    'Creates, p99 ms': creates.p99,
    'Insert 1,000, ms': await timed(work.insert),
  };
}

const spread = (values: readonly number[], digits: number): string =>
  `${quantile(values, 0.5).toFixed(digits)} (${Math.min(...values).toFixed(digits)} to ${Math.max(...values).toFixed(digits)})`;

/** Remit and Directus in turns, on one PostgreSQL. `BENCH_DIRECTUS` is the command that runs Directus. */
export async function suite(workspace: TestWorkspace): Promise<Record<string, Record<string, string>>> {
  const command = process.env.BENCH_DIRECTUS?.split(' ');
  if (!command) return { Directus: { note: 'Not run. Set BENCH_DIRECTUS as docs/performance.md says.' } };
  const { server } = workspace;
  const { member } = await fill(workspace);
  // Directus is filled behind its back, so neither has the filling in its memory.
  await server.halt();
  await server.boot();
  const directus = await Directus.start(command, server);

  const table: Record<string, Record<string, string>> = {};
  for (const [protocol, items] of [
    ['MCP 2025', directus.mcp],
    ['REST', directus.rest],
  ] as const) {
    const wire = WIRES[protocol];
    assert(wire);
    const works = [ours(driverFor(member.agent, wire)), theirs(items)] as const;
    const rounds: Record<'remit' | 'peer', Record<string, number>>[] = [];
    while (rounds.length < ROUNDS) rounds.push({ remit: await figuresOf(works[0]), peer: await figuresOf(works[1]) });
    for (const title of Object.keys(rounds[0]?.remit ?? {})) {
      const pairs = rounds.map(({ remit, peer }) => [remit[title] ?? NaN, peer[title] ?? NaN] as const);
      table[`${protocol}: ${title}`] = {
        Remit: spread(
          pairs.map(([remit]) => remit),
          0,
        ),
        Directus: spread(
          pairs.map(([, peer]) => peer),
          0,
        ),
        'Times better': spread(
          pairs.map(([remit, peer]) => (title.endsWith('/s') ? remit / peer : peer / remit)),
          1,
        ),
      };
    }
  }
  const [remit = '', peer = ''] = [server.pid, directus.process.pid].map((pid) => residentMemory(pid, 'VmHWM'));
  table['Peak memory'] = {
    Remit: remit,
    Directus: peer,
    'Times better': (parseInt(peer) / parseInt(remit)).toFixed(1),
  };
  await directus.stop();
  return table;
}
