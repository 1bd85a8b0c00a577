import { describe, expect, it } from '@jest/globals';
import * as fc from 'fast-check';
import { Room } from './room.js';
import { Turns } from './turns.js';

const turnsOf = (rules) => new Turns({ shared: 4, spare: 1, waitMs: 60_000, late: () => new Error('late'), ...rules });

describe('turns', () => {
  it('keep a spare for a party that has none, and even out as they are given back', async () => {
    const turns = turnsOf();
    const admitted = [];
    const take = (key) => turns.take(key)?.then(() => admitted.push(key)) ?? admitted.push(key);
    for (const key of 'aaaaaabbb') take(key);
    expect(admitted.join('')).toBe('aaaab');
    for (const key of 'aaaabb') turns.giveBack(key);
    await Promise.resolve();
    expect(admitted.join('')).toBe('aaaab' + 'baab');
  });

  it('never pass their number, and reach every waiter', () =>
    fc.assert(
      fc.property(
        fc.array(fc.tuple(fc.constantFrom(...'abcdefg'), fc.nat(20)), { minLength: 20, maxLength: 60 }),
        async (jobs) => {
          const turns = turnsOf();
          const held = [];
          const work = async ([key, length]) => {
            await turns.take(key);
            held.push(key);
            expect(held.length).toBeLessThanOrEqual(5);
            expect(held.filter((other) => other === key).length).toBeLessThanOrEqual(4);
            for (let step = 0; step < length; step++) await null;
            held.splice(held.indexOf(key), 1);
            turns.giveBack(key);
          };
          await Promise.all(jobs.map(work));
          expect([...'zzzz'].map((key) => turns.take(key))).toEqual(Array(4).fill(undefined));
        },
      ),
      { seed: 1, numRuns: 30 },
    ));

  it('turn away a waiter whose time is up, and do not count it', async () => {
    const turns = turnsOf({ shared: 1, waitMs: 1 });
    turns.take('a');
    await expect(turns.take('a')).rejects.toThrow('late');
    turns.giveBack('a');
    expect(turns.take('a')).toBeUndefined();
  });
});

it('gives a party at most half of the room that others leave', () => {
  const room = new Room(16);
  const fill = (key) => Array.from({ length: 16 }, () => room.take(key)).filter(Boolean).length;
  expect([...'abc'].map(fill)).toEqual([8, 4, 2]);
  room.giveBack('a', 8);
  expect([room.take('d', 11), room.take('d', 10)]).toEqual([false, true]);
});
