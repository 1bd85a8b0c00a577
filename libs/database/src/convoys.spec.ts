import { setTimeout as sleep } from 'node:timers/promises';
import { expect, it } from '@jest/globals';
import { Convoys } from './convoys.js';

/** A pool whose statements wait as many milliseconds as their value says, and fail on a negative one. */
function setUp() {
  const trips = [];
  const convoys = new Convoys({
    async borrow(workspace) {
      const trip = { workspace, values: [], released: 0 };
      trips.push(trip);
      return {
        async query({ values: [value] }) {
          trip.values.push(value);
          if (value >= 1) await sleep(value);
          if (value < 0) throw new Error('Failed.');
          return `${workspace} ${value}`;
        },
        release: () => trip.released++,
      };
    },
  });
  const run = (workspace, ...values) =>
    Promise.all(values.map((value) => convoys.query(workspace, { text: 'S', values: [value] }).catch(String)));
  return { trips, run, sizes: () => trips.splice(0).map(({ values }) => values.length) };
}

it("puts a quick statement's runs together, and gives each its own result or error", async () => {
  const { trips, run } = setUp();
  await Promise.all([run('a', 0), run('b', 0)]);
  const results = await Promise.all([run('a', 0.1, -1, 0.2), run('b', 0.3)]);
  expect(results).toEqual([['a 0.1', 'Error: Failed.', 'a 0.2'], ['b 0.3']]);
  expect(trips.slice(2)).toEqual([
    { workspace: 'a', values: [0.1, -1, 0.2], released: 1 },
    { workspace: 'b', values: [0.3], released: 1 },
  ]);
});

it('runs a new or slow statement alone, and at most 16 of a quick one together', async () => {
  const { run, sizes } = setUp();
  await run('a', 0, 0);
  expect(sizes()).toEqual([1, 1]);
  await run('a', ...Array(20).fill(0));
  expect(sizes()).toEqual([16, 4]);
  await run('a', 30);
  await run('a', 30, 30);
  expect(sizes()).toEqual([1, 1, 1]);
});
