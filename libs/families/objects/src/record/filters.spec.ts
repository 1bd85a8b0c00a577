import { expect, it } from '@jest/globals';
import * as fc from 'fast-check';
import { sharedServer } from '../../../../../test/shared-server.js';

const t = sharedServer();
const object = 'sample';
const SEED = 4;

const collator = new Intl.Collator('und');
const TYPES = {
  text: { values: ['', 'a', 'A', 'ab', 'B', 'Äb', 'äB', '5%', 'a_b'], compare: collator.compare },
  integer: {
    values: [-1, 0, 2, '9007199254740992', '9007199254740993'],
    compare: (a, b) => Number(BigInt(a) - BigInt(b)),
  },
  decimal: { values: ['-0.5', '0.1', '0.10', '2', '10'], compare: (a, b) => a - b },
  date: { values: ['1999-12-31', '2027-01-01', '2027-02-01'], compare: (a, b) => Date.parse(a) - Date.parse(b) },
};

function holds(name, value, operator, operand) {
  const order = (other) => (value === null ? NaN : TYPES[name].compare(value, other));
  const equals = (other) => (other === null ? value === null : order(other) === 0);
  return {
    eq: () => equals(operand),
    ne: () => !equals(operand),
    in: () => operand.some(equals),
    gt: () => order(operand) > 0,
    gte: () => order(operand) >= 0,
    lt: () => order(operand) < 0,
    lte: () => order(operand) <= 0,
    is_null: () => (value === null) === operand,
    contains: () => value !== null && value.toLowerCase().includes(operand.toLowerCase()),
    starts_with: () => value !== null && value.toLowerCase().startsWith(operand.toLowerCase()),
  }[operator]();
}

const matches = (row, where) =>
  Object.entries(where).every(([key, part]) => {
    if (key === 'not') return !matches(row, part);
    if (key === 'and' || key === 'or') return part[key === 'and' ? 'every' : 'some']((inner) => matches(row, inner));
    return Object.entries(part).every(([operator, operand]) => holds(key, row[key], operator, operand));
  });

const valueOf = (name) => fc.constantFrom(...TYPES[name].values, null);
const conditionOn = (name) =>
  fc
    .oneof(
      fc.tuple(fc.constantFrom('eq', 'ne'), valueOf(name)),
      fc.tuple(fc.constantFrom('gt', 'gte', 'lt', 'lte'), fc.constantFrom(...TYPES[name].values)),
      fc.tuple(fc.constant('in'), fc.array(valueOf(name), { maxLength: 3 })),
      name === 'text'
        ? fc.tuple(fc.constantFrom('contains', 'starts_with'), fc.constantFrom('a', 'Ä', 'b', '%', '_', ''))
        : fc.tuple(fc.constant('is_null'), fc.boolean()),
    )
    .map(([operator, operand]) => ({ [name]: { [operator]: operand } }));
const { filter } = fc.letrec((tie) => ({
  filter: fc.oneof(
    { maxDepth: 3 },
    { weight: 3, arbitrary: fc.oneof(...Object.keys(TYPES).map(conditionOn)) },
    tie('filter').map((not) => ({ not })),
    fc.array(tie('filter'), { maxLength: 3 }).map((or) => ({ or })),
    fc.array(tie('filter'), { maxLength: 3 }).map((and) => ({ and })),
  ),
}));

async function sample() {
  const names = Object.keys(TYPES);
  const row = fc.record(Object.fromEntries(names.map((name) => [name, valueOf(name)])));
  const rows = await fc.sample(row, { seed: SEED, numRuns: 60 });
  await t.agent.ok('object_create', { name: object, dimensions: names.map((name) => ({ name, type: name })) });
  await t.agent.ok('record_bulk_insert', { object, rows });
  return rows;
}

async function expectFound(actor, where, expected) {
  const { items, total_count } = await actor.ok('record_search', { object, where, per_page: 100 });
  expect([total_count, items.map(({ values }) => values)]).toEqual([expected.length, expected]);
  expect((await actor.ok('record_aggregate', { object, where })).items[0].values.count).toBe(expected.length);
}

it('finds and counts the rows that a model in memory does', async () => {
  const rows = await sample();
  const property = fc.property(filter, (where) =>
    expectFound(
      t.agent,
      where,
      rows.filter((row) => matches(row, where)),
    ),
  );
  await fc.assert(property, { seed: SEED, numRuns: 200 });
});

it('does so under the rules of two groups, of which one hides a dimension, also for writes', async () => {
  const rows = await sample();
  const person = await t.workspace.add('member');
  for (const group of ['Wide', 'Narrow']) await t.workspace.group(group, person);
  const permit = (group, params) => t.owner.console.ok('object_permissions_set', { object, group, ...params });

  const property = fc.property(
    filter,
    filter,
    filter,
    fc.constantFrom(...rows),
    async (wide, narrow, where, values) => {
      await permit('Wide', { operations: ['read'], rows: wide, hidden: ['decimal'] });
      await permit('Narrow', { operations: ['read', 'create'], rows: narrow });
      const seen = rows.flatMap((row) =>
        matches(row, narrow) ? row : matches(row, wide) ? { ...row, decimal: null } : [],
      );
      await expectFound(
        person.agent,
        where,
        seen.filter((row) => matches(row, where)),
      );
      const { error } = await person.agent.call('record_create', { object, values, dry_run: true });
      expect(error).toBe(matches(values, narrow) ? undefined : 'forbidden');
    },
  );
  await fc.assert(property, { seed: SEED, numRuns: 60 });
});
