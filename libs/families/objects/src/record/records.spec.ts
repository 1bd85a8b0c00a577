import { describe, expect, it } from '@jest/globals';
import * as fc from 'fast-check';
import { sharedServer } from '../../../../../test/shared-server.js';

const t = sharedServer();

const MISSING = '01900000-0000-7000-8000-00000000ffff';
const TYPED = ['text', 'integer', 'decimal', 'boolean', 'date', 'datetime', 'email', 'url', 'json'].map((type) => ({
  name: type,
  type,
}));
const createThing = (...more) =>
  t.agent.ok('object_create', {
    name: 'thing',
    dimensions: [...TYPED, { name: 'choice', type: 'choice', options: ['Open', 'Paid'] }, ...more],
  });
const create = (values) => t.agent.call('record_create', { object: 'thing', values });
const search = (params) => t.agent.ok('record_search', { object: 'thing', per_page: 100, ...params });
const count = async (object) => (await t.agent.ok('record_search', { object })).total_count;

describe('values', () => {
  it('reads back what a write returned, for every type', async () => {
    await createThing();
    const text = fc.string({ unit: 'grapheme' }).filter((value) => !value.includes('\0'));
    const instant = fc.date({ min: new Date('0001-01-02'), max: new Date('9999-12-30'), noInvalidDate: true });
    const values = fc.record(
      {
        text,
        integer: fc.bigInt({ min: -(2n ** 63n), max: 2n ** 63n - 1n }).map(String),
        decimal: fc.oneof(
          fc.stringMatching(/^[+-]?\d{1,30}(\.\d{0,20})?(e-?\d)?$/),
          fc.double({ noNaN: true, noDefaultInfinity: true }),
        ),
        boolean: fc.boolean(),
        date: instant.map((date) => date.toISOString().slice(0, 10)),
        datetime: fc
          .tuple(instant, fc.constantFrom('Z', '456Z', '+05:30', '-08'))
          .map(([date, zone]) => date.toISOString().replace('Z', zone)),
        json: fc.oneof(text, fc.integer(), fc.array(text), fc.record({ a: fc.boolean(), b: fc.constant(null) })),
      },
      { requiredKeys: [] },
    );
    await fc.assert(
      fc.property(values, async (given) => {
        const { id, values: written } = await t.agent.ok('record_create', { object: 'thing', values: given });
        expect((await t.agent.ok('record_show', { object: 'thing', id })).values).toEqual(written);
      }),
      { seed: 2027, numRuns: 150 },
    );
  });

  it('keeps every digit, also of numbers that are sent bare', async () => {
    await createThing();
    const body = '{"object": "thing", "values": {"integer": 9007199254740993, "decimal": 0.1}}';
    await t.agent.fetch('/api/v1/record_create', { method: 'POST', body });
    await create({ integer: '9007199254740992', decimal: '12345678901234567890.10' });
    const { items } = await search({ fields: ['integer', 'decimal'] });
    expect(items.map(({ values }) => values)).toEqual([
      { integer: '9007199254740993', decimal: '0.1' },
      { integer: '9007199254740992', decimal: '12345678901234567890.10' },
    ]);
    expect((await search({ where: { integer: { eq: '9007199254740993' } } })).total_count).toBe(1);
  });

  it('refuses a value of the wrong form, saying the right one', async () => {
    await createThing();
    for (const [name, value, form] of [
      ['text', 7, 'text'],
      ['integer', 1.5, 'a whole number'],
      ['integer', '9223372036854775808', 'a whole number'],
      ['decimal', '1,234', 'a number'],
      ['decimal', 'NaN', 'a number'],
      ['boolean', 'yes', 'true or false'],
      ['date', '2027-02-29', 'a day'],
      ['date', '01/02/2027', 'a day'],
      ['datetime', '2027-01-31T09:30:00', 'a time with its zone'],
      ['email', 'nobody', 'an email address'],
      ['url', 'javascript:alert(1)', 'an http or https address'],
      ['choice', 'Void', 'one of Open, Paid'],
    ]) {
      expect(await create({ [name]: value })).toMatchObject({
        error: 'invalid',
        message: expect.stringContaining(`values.${name} must be ${form}`),
      });
    }
    expect(await count('thing')).toBe(0);
    expect((await create({ choice: 'paid' })).data.values.choice).toBe('Paid');
  });
});

describe('references', () => {
  it('takes an id or a record, expands it, and refuses anything else', async () => {
    const [id, gone] = await t.workspace.invoices(2);
    await t.owner.console.ok('record_archive', { object: 'invoice', ids: [gone] });
    await createThing({ name: 'invoice', type: 'reference', target: 'invoice' });
    for (const invoice of [MISSING, gone, 'INV-1', { connect: { id } }, { id, number: 'x' }, [id], 7]) {
      expect((await create({ invoice })).error).toBe('invalid');
    }
    expect(await count('thing')).toBe(0);
    const made = (await create({ invoice: { id: id.toUpperCase() } })).data;
    const shown = await t.agent.ok('record_show', { object: 'thing', id: made.id, expand: ['invoice'] });
    expect([shown.values.invoice, shown.references.invoice.values.number]).toEqual([id, 'INV-1']);
  });
});

describe('bulk inserts', () => {
  it('writes nothing if any row is bad, and names each', async () => {
    await t.workspace.invoices(1);
    const insert = (rows) => t.agent.call('record_bulk_insert', { object: 'invoice', rows });
    const invalid = await insert([{ number: 'a' }, { amount: 'x' }, { number: 'c', stats: 'open' }]);
    expect(invalid.message).toMatch(
      /rows\[1\]\.amount must be.*rows\[1\]\.number is required.*rows\[2\] names "stats".*Did you mean "status"/,
    );
    const taken = await insert([{ number: 'a' }, { number: 'INV-1' }, { number: 'a' }]);
    expect(taken).toMatchObject({
      error: 'taken',
      message: expect.stringMatching(/rows\[1\]\.number.*rows\[2\]\.number/),
    });
    expect((await insert(Array(10_001).fill({}))).error).toBe('too_large');
    expect((await insert([{ number: 'x'.repeat(3000) }])).message).toContain('at most 2000 bytes');
    expect(await count('invoice')).toBe(1);
    expect((await insert([])).data).toEqual({ count: 0, outcomes: [] });
  });

  it("pages through one call's records, and estimates a count past 10,000 unless asked", async () => {
    await createThing();
    await create({ integer: -1 });
    const rows = Array.from({ length: 10_000 }, (_, integer) => ({ integer }));
    const { meta, data } = await t.agent.call('record_bulk_insert', { object: 'thing', rows });
    const page = await search({ written_by: meta.correlation_id, page: 3 });
    expect(page.items.map(({ id }) => id)).toEqual(data.outcomes.slice(200, 300).map(({ id }) => id));
    expect([page.total_count, page.total_is_estimate]).toEqual([10_000, undefined]);
    expect((await search({})).total_is_estimate).toBe(true);
    expect(await search({ exact_total: true, page: 500 })).toEqual({
      items: [],
      page: 500,
      per_page: 100,
      total_count: 10_001,
    });
  });
});

describe('updates and archiving', () => {
  it('makes a version for a change and none for a repeat, and honours expected_version', async () => {
    const [id] = await t.workspace.invoices(2);
    const update = (values, more) => t.agent.call('record_update', { object: 'invoice', id, values, ...more });
    expect((await update({ status: 'paid', amount: null })).data).toEqual({
      id,
      version: 2,
      values: { number: 'INV-1', amount: null, status: 'paid', note: null },
    });
    expect((await update({ status: 'paid' })).data.version).toBe(2);
    expect((await update({ note: 'x' }, { expected_version: 1 })).error).toBe('stale');
    expect((await update({ number: 'INV-2' })).error).toBe('taken');
    expect((await update({ number: null })).message).toContain('values.number is required');
    const history = await t.server.sql('SELECT action, state FROM version WHERE id = $1 ORDER BY version', [id]);
    expect(history).toEqual([
      { action: 'create', state: { d1: 'INV-1', d2: '10.50', d3: 'open' } },
      { action: 'update', state: { d1: 'INV-1', d3: 'paid' } },
    ]);
  });

  it('loses no concurrent update', async () => {
    const [id] = await t.workspace.invoices(1);
    const updates = Array.from({ length: 20 }, (_, n) =>
      t.agent.ok('record_update', { object: 'invoice', id, values: { note: `n${n}` } }),
    );
    expect(new Set((await Promise.all(updates)).map(({ version }) => version)).size).toBe(20);
  });

  it('archives nothing for no ids, all or none for some, and frees unique values', async () => {
    const [id] = await t.workspace.invoices(2);
    const archive = (ids) => t.owner.console.call('record_archive', { object: 'invoice', ids });
    expect((await archive([])).data.count).toBe(0);
    expect((await archive([id, MISSING])).error).toBe('not_found');
    expect(await count('invoice')).toBe(2);
    expect((await archive([id, id])).data).toEqual({ count: 1, outcomes: [{ id, version: 2, outcome: 'archived' }] });
    expect((await archive([id])).data.outcomes).toEqual([{ id, version: 2, outcome: 'unchanged' }]);
    expect((await t.agent.call('record_show', { object: 'invoice', id })).error).toBe('not_found');
    expect((await t.agent.ok('record_search', { object: 'invoice', archived: true })).items).toMatchObject([{ id }]);
    await t.agent.ok('record_create', { object: 'invoice', values: { number: 'INV-1' } });
  });
});

describe('search', () => {
  const texts = async (params) => (await search(params)).items.map(({ values }) => values.text);

  it('filters with two-valued logic, and treats text as text', async () => {
    await createThing();
    const rows = [{ text: 'Größe', integer: 1 }, { text: '100%_\\', integer: 2 }, { text: "apple'; --" }];
    await t.agent.ok('record_bulk_insert', { object: 'thing', rows });
    for (const [where, expected] of [
      [{ id: { in: [] } }, []],
      [{ or: [] }, []],
      [{ integer: { ne: 1 } }, [1, 2]],
      [{ not: { integer: { gt: 1 } } }, [0, 2]],
      [{ integer: { in: [2, null] } }, [1, 2]],
      [{ integer: { eq: null } }, [2]],
      [{ integer: { is_null: false, lt: 2 } }, [0]],
      [{ text: { contains: '%' } }, [1]],
      [{ text: { contains: '_\\' } }, [1]],
      [{ text: { starts_with: 'GRÖ' } }, [0]],
      [{ or: [{ text: { eq: "apple'; --" } }, { integer: { lte: 1 } }] }, [0, 2]],
    ]) {
      expect([where, await texts({ where })]).toEqual([where, expected.map((index) => rows[index].text)]);
    }
    expect(await texts({ keyword: 'PPL  a' })).toEqual(["apple'; --"]);
    expect(await texts({ sort: 'text' })).toEqual(['100%_\\', "apple'; --", 'Größe']);
  });

  it('names the nearest dimension or operator for a misspelt one', async () => {
    await t.workspace.invoices(1);
    for (const [params, hint] of [
      [{ where: { amont: { gt: 1 } } }, 'Did you mean "amount"?'],
      [{ where: { or: [{ note: { contain: 'a' } }] } }, 'Did you mean "contains"?'],
      [{ where: { status: 'open' } }, 'such as {"eq": "open"}'],
      [{ where: { amount: { contains: '1' } } }, 'cannot be tested with contains'],
      [{ sort: ['-amunt'] }, 'Did you mean "amount"?'],
      [{ fields: ['numbr'] }, 'Did you mean "number"?'],
      [{ cursor: 'junk' }, 'next_cursor'],
    ]) {
      expect(await t.agent.call('record_search', { object: 'invoice', ...params })).toMatchObject({
        error: 'invalid',
        message: expect.stringContaining(hint),
      });
    }
  });

  it('reaches every record exactly once by cursor, in any order', async () => {
    await createThing();
    const cell = (...values) => fc.constantFrom(null, ...values);
    const row = fc.record({
      text: cell('a', 'B', 'b', 'é'),
      decimal: cell('1.0', '1.00', '-2'),
      boolean: cell(true, false),
      datetime: cell('2027-01-01T00:00:00.000001Z', '2027-01-01T00:00:00.000002Z'),
    });
    await t.agent.ok('record_bulk_insert', {
      object: 'thing',
      rows: await fc.sample(row, { seed: 1, numRuns: 40 }),
    });
    const sorts = fc.array(fc.stringMatching(/^-?(text|decimal|boolean|datetime|created_at|id)$/), { maxLength: 3 });
    await fc.assert(
      fc.property(sorts, async (sort) => {
        const seen = [];
        let cursor;
        do {
          const page = await search({ sort, cursor, per_page: 8, fields: [] });
          seen.push(...page.items.map(({ id }) => id));
          cursor = page.next_cursor;
        } while (cursor);
        expect(seen).toEqual((await search({ sort })).items.map(({ id }) => id));
      }),
      { seed: 3, numRuns: 30 },
    );
  });
});
