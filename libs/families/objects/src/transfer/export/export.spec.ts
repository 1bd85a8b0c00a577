import { expect, it } from '@jest/globals';
import { parse } from 'csv-parse/sync';
import { strFromU8, unzipSync } from 'fflate';
import { sharedServer } from '../../../../../../test/shared-server.js';

const t = sharedServer();

const download = async (params, actor = t.agent) => fetch((await actor.ok('record_export', params)).url);
const bytesOf = async (params) => Buffer.from(await (await download(params)).arrayBuffer());

const TYPES = ['text', 'integer', 'decimal', 'boolean', 'date', 'datetime', 'json'];
const ROWS = [
  {
    text: '=1+1',
    integer: '9007199254740993',
    decimal: '-0.1',
    boolean: true,
    date: '2027-01-31',
    datetime: '2027-01-31T09:30:00.123456Z',
    json: { a: [1, '"'] },
  },
  {
    text: '\'@x; "ü"\n<b>&_x0041_',
    integer: -7,
    decimal: '12345678901234567.891',
    boolean: false,
    date: '1850-01-01',
    json: '12',
  },
  { text: '007', decimal: '1.234' },
];

async function createThings(name = 'thing', rows = ROWS) {
  await t.agent.ok('object_create', { name, dimensions: TYPES.map((type) => ({ name: type, type })) });
  await t.agent.ok('record_bulk_insert', { object: name, rows });
}

it.each(['csv', 'tsv', 'xlsx', 'jsonl'])('writes %s that imports again with no record changed', async (format) => {
  await createThings();
  const content_base64 = (await bytesOf({ object: 'thing', format })).toString('base64');
  const again = await t.agent.call('record_import', {
    object: 'thing',
    file_name: `thing.${format}`,
    content_base64,
    key: 'id',
  });
  expect(again).toMatchObject({ data: { rows: 3, unchanged: 3 } });
});

it('writes a formula so that it opens as text, and a negative number as a number', async () => {
  await createThings();
  const [, first] = parse(await bytesOf({ object: 'thing', format: 'csv', fields: ['text', 'decimal'] }), {
    bom: true,
  });
  expect(first).toEqual(["'=1+1", '-0.1']);
  const sheet = strFromU8(unzipSync(await bytesOf({ object: 'thing', format: 'xlsx' }))['xl/worksheets/sheet1.xml']);
  expect([sheet.includes('t="inlineStr"><is><t xml:space="preserve">=1+1<'), sheet.includes('<f>')]).toEqual([
    true,
    false,
  ]);
});

it('has every match once, past its page size, and refuses what xlsx cannot hold', async () => {
  await t.workspace.invoices(4500);
  const lines = (await bytesOf({ object: 'invoice', format: 'jsonl', where: { status: { eq: 'open' } } }))
    .toString()
    .trim()
    .split('\n');
  expect([lines.length, new Set(lines).size]).toEqual([2250, 2250]);
  await t.agent.ok('record_create', { object: 'invoice', values: { number: 'long', note: 'x'.repeat(40_000) } });
  expect((await t.agent.call('record_export', { object: 'invoice', format: 'xlsx' })).error).toBe('too_large');
});

it('holds only what its caller may see at the time of the download, which is audited', async () => {
  await t.workspace.invoices(3);
  const member = await t.workspace.add('member');
  await t.workspace.group('Clerks', member);
  const permit = {
    object: 'invoice',
    group: 'Clerks',
    operations: ['read'],
    rows: { status: { eq: 'paid' } },
    hidden: ['amount'],
  };
  await t.owner.console.ok('object_permissions_set', permit);
  const { data, meta } = await member.agent.call('record_export', { object: 'invoice', format: 'csv' });
  expect(await (await fetch(data.url)).text()).toMatch(/^id,number,status,note\r\n[\w-]+,INV-2,paid,\r\n$/);
  expect(
    (await member.agent.call('record_export', { object: 'invoice', format: 'csv', fields: ['amount'] })).error,
  ).toBe('invalid');
  expect(
    (await t.agent.ok('event_search', { correlation_id: meta.correlation_id })).items.map(({ affected }) => affected),
  ).toEqual([1, 0]);

  expect((await fetch(`${data.url.slice(0, -8)}AAAAAAAA`)).status).toBe(401);
  await t.workspace.setLevel('record_export', 'deny');
  expect((await fetch(data.url)).status).toBe(404);
  await t.owner.console.ok('member_archive', { member: member.email });
  expect((await fetch(data.url)).status).toBe(401);
});
