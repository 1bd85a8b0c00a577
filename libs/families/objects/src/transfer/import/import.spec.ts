import { randomBytes } from 'node:crypto';
import { describe, expect, it } from '@jest/globals';
import { eventually } from '@remit/testing';
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import writeWorkbook from 'write-excel-file/node';
import { sharedServer } from '../../../../../../test/shared-server.js';

const t = sharedServer({ REMIT_WAIT_SECONDS: '30' });

let objects = 0;
const importing = (content, more = {}) => ({
  object: `supplier${++objects}`,
  file_name: 'list.csv',
  content_base64: Buffer.from(content).toString('base64'),
  ...more,
});
const run = (content, more, actor = t.agent) => actor.call('record_import', importing(content, more));
const valuesOf = async (object) =>
  (await t.agent.ok('record_search', { object, per_page: 100 })).items.map(({ values }) => values);

async function imported(content, more) {
  const { object, columns } = await t.agent.ok('record_import', importing(content, more));
  return { types: columns.map(({ type }) => type), rows: await valuesOf(object) };
}

const CLEAN = {
  types: ['text', 'text', 'decimal', 'integer', 'date', 'boolean'],
  rows: [
    { code: '007', name: 'Größe, Ltd', credit: '1234.50', staff: 1200, due_date: '2027-01-31', active: true },
    { code: '112', name: 'Plain', credit: '-0.25', staff: null, due_date: '2027-02-01', active: false },
  ],
};
const HEAD = 'code,name,credit,staff,due_date,active';
const BODY = '007,"Größe, Ltd",1234.50,1200,2027-01-31,true\n112,Plain,-0.25,,2027-02-01,false\n';

const workbook = (...sheets) =>
  writeWorkbook(
    sheets.map((data, index) => ({ data, sheet: `Sheet ${index + 1}`, dateFormat: 'dd/mm/yyyy' })),
  ).toBuffer();

describe('a file as people save it', () => {
  it.each([
    ['clean', `${HEAD}\n${BODY}`],
    [
      'a byte-order mark, a title, empty rows and Windows line ends',
      `\ufeffSuppliers, January\n,,,,,\n${HEAD}\n\n${BODY},,,,,\n\n`.replaceAll('\n', '\r\n'),
    ],
    [
      'semicolons and decimal commas',
      'Code;Name;Credit;Staff;Due Date;Active\n007;Größe, Ltd;1.234,50;1.200;31.01.2027;TRUE\n112;Plain;-0,25;;01.02.2027;FALSE',
    ],
    [
      'tabs, and US numbers and dates',
      'CODE\tNAME\tCREDIT\tSTAFF\tDUE DATE\tACTIVE\n007\tGröße, Ltd\t1,234.50\t1,200\t1/31/2027\tYes\n112\tPlain\t(0.25)\tN/A\t2/1/2027\tno',
    ],
    [
      'a stated delimiter, spaces, rules and month names',
      'sep=|\ncode | name | credit | staff | dueDate | active |\n---|---\n007 | Größe, Ltd | 1 234.50 | 1200 | 31 Jan 2027 | true |\n112 | Plain | 0.25- | | February 1, 2027 | false |',
    ],
    ['a repeated header', `${HEAD}\n${BODY.replace('\n', `\n${HEAD}\n`)}`],
  ])('gives the same records with %s', async (_, content) => {
    expect(await imported(content)).toEqual(CLEAN);
  });

  it('gives them from JSON Lines, from xlsx, and from another encoding once that is named', async () => {
    const lines = CLEAN.rows
      .map((row) => JSON.stringify(row))
      .join('\r\n\r\n')
      .replace('"name":"Plain"', '"Name":"Plain"');
    expect(await imported(lines, { file_name: 'list.JSONL' })).toEqual(CLEAN);

    const cells = CLEAN.rows.map((row) =>
      Object.values({ ...row, credit: Number(row.credit), due_date: new Date(row.due_date) }),
    );
    const sheet = await imported(await workbook([['Suppliers'], [], HEAD.split(','), ...cells]), {
      file_name: 'list.xlsx',
    });
    expect(sheet).toEqual({ ...CLEAN, rows: [{ ...CLEAN.rows[0], credit: '1234.5' }, CLEAN.rows[1]] });

    const latin = Buffer.from(`${HEAD}\n${BODY}`, 'latin1');
    expect((await run(latin)).message).toContain('pass encoding');
    expect(await imported(latin, { encoding: 'windows-1252' })).toEqual(CLEAN);
  });

  it('reads a cell of a workbook by its format, however that is spelt', async () => {
    const cells = [
      ['yyyymmdd', 46418, '2027-01-31'],
      ['[$-407]d. mmmm yyyy;@', 46418, '2027-01-31'],
      ['yyyy-mm-ddThh:mm', 46418.5, '2027-01-31T12:00:00.000Z'],
      ['h:mm', 46418.5, '2027-01-31T12:00:00.000Z'],
      ['h:mm AM/PM', 0.75, '18:00:00'],
      ['[h]:mm', 1.5, '36:00:00'],
      ['00000', 501, '00501'],
      ['[Red]0.0\\ \\d', 2.5, '2.5'],
    ];
    const row = cells.map(([format, value]) => ({ type: Number, format, value }));
    const file = await workbook([cells.map((_, index) => `c${index}`), row]);
    const { rows } = await imported(file, { file_name: 'x.xlsx', time_zone: 'UTC' });
    expect(Object.values(rows[0])).toEqual(cells.map(([, , read]) => read));
  });

  it('keeps every digit, and what only looks like a number', async () => {
    const row = {
      big: '9007199254740993',
      phone: '+4930123',
      account: '12345678901234567890',
      host: '10.200.100.100',
      part: '12E3',
    };
    const { rows } = await imported(`${Object.keys(row)}\n${Object.values(row)}\n`);
    expect(rows).toEqual([row]);
  });
});

describe('an ambiguous file', () => {
  it.each([
    ['a;due\nx;01/02/2027', /"due".*row 2.*date_order/, { date_order: 'month_first' }, { due: '2027-01-02' }],
    ['a;cost\nx;1.234', /"cost".*decimal_separator/, { decimal_separator: 'comma' }, { cost: 1234 }],
    ['a,born\nx,31/01/55', /"born".*first_year/, { first_year: 1930 }, { born: '1955-01-31' }],
    [
      'a,at\nx,2027-07-01 3:30 PM',
      /"at".*time_zone/,
      { time_zone: 'Europe/Berlin' },
      { at: '2027-07-01T13:30:00.000Z' },
    ],
    [
      'a,name,Name\nx,y,z',
      /Columns 2 and 3 are both "Name".*"#3"/,
      { columns: { '#3': 'alias' } },
      { name: 'y', alias: 'z' },
    ],
    ['a,cost\n,EUR\ny,2\ny,3\nx,1', /Row 2, column "cost".*"EUR".*first_row/, { first_row: 5 }, { cost: 1 }],
    [
      'a,b,\nx,y,z\nu,v,w',
      /Row 1 or row 2 could be the header.*header_row/,
      { header_row: 1, columns: { '#3': 'c' }, last_row: 2 },
      { b: 'y', c: 'z' },
    ],
    ['a,cost\nx,1\nTotal,1', /Row 3 looks like a total.*last_row/, { last_row: 2 }, { cost: 1 }],
    ['a,b\nx,y,z\nx,y\nx,y\nx,y', /Column 3 has no header.*row 2/, { columns: { '#3': '' }, last_row: 2 }, { b: 'y' }],
  ])('is refused with the option that settles it: %j', async (content, message, option, expected) => {
    expect(await run(content)).toMatchObject({ error: 'invalid', message: expect.stringMatching(message) });
    expect((await t.agent.ok('object_search')).total_count).toBe(0);
    expect((await imported(content, option)).rows).toEqual([{ a: 'x', ...expected }]);
  });

  it('is refused if it has several sheets, a formula that failed, or a time that the clocks repeat', async () => {
    const two = await workbook([['a'], ['x']], [['a'], ['y']]);
    expect((await run(two, { file_name: 'x.xlsx' })).message).toContain('Pass sheet: one of "Sheet 1", "Sheet 2"');
    expect((await imported(two, { file_name: 'x.xlsx', sheet: 'sheet 2' })).rows).toEqual([{ a: 'y' }]);

    const parts = unzipSync(await workbook([['cost'], [1], [777]]));
    const name = 'xl/worksheets/sheet1.xml';
    const withCell = (cell) => {
      const sheet = strToU8(strFromU8(parts[name]).replace(/<c r="A3"[^>]*><v>777<\/v>/, `<c r="A3"${cell}`));
      return run(zipSync({ ...parts, [name]: sheet }), { file_name: 'x.xlsx', types: { cost: 'decimal' } });
    };
    expect((await withCell(' t="e"><v>#DIV/0!</v>')).message).toMatch(/Row 3, column "cost".*#DIV\/0!/);
    expect((await withCell('><f>A2*2</f><v />')).message).toContain('row 3 has a formula with no result');
    expect((await withCell(' t="str"><f>""</f><v></v>')).data.rows).toBe(1);
    expect((await run('a,at\nx,2027-10-31 02:30', { time_zone: 'Europe/Berlin' })).message).toContain('clocks change');
  });
});

describe('bad input', () => {
  it.each([
    ['', {}, 'is empty'],
    ['a,b\n"open,1\nx,2', {}, 'quotation mark'],
    ['1,2\n3,4', {}, 'would be the header'],
    ['a\0b', {}, 'not plain text'],
    ['a,b', { file_name: 'x.xlsx' }, 'not an xlsx workbook'],
    ['a,b', { file_name: 'x.pdf' }, 'file_name must end in'],
    ['{"a": 1}\n{"a": ', { file_name: 'x.jsonl' }, 'Line 2 is not valid JSON'],
    ['a,b', { content_base64: 'a,b\n1,2' }, 'not base64'],
    ['a,b', { time_zone: 'Mars' }, 'time_zone must be'],
    ['a,b', { key: 'c' }, 'key names "c"'],
    ['a,b', { types: { c: 'text' } }, 'types names "c"'],
  ])('is refused by its cause: %j %j', async (content, more, cause) => {
    expect(await run(content, more)).toMatchObject({ error: 'invalid', message: expect.stringContaining(cause) });
  });

  it('is refused if it is a workbook that would unpack to over 1 GB', async () => {
    const archive = Buffer.from(zipSync({ 'sheet.xml': randomBytes(1_100_000) }));
    // The size that the archive's directory states.
    archive.writeUInt32LE(2 ** 30 + 1, archive.lastIndexOf('PK\x01\x02') + 24);
    expect((await run(archive, { file_name: 'x.xlsx' })).error).toBe('too_large');
  });

  it('names each bad row and column, imports nothing, and lists them in a dry run', async () => {
    await t.workspace.invoices(1);
    const content = 'Number,Amount,Status\nA,1.50,open\nB,much,Void\n\n,2,paid\nINV-1,3,paid\n';
    const { error, message } = await run(content, { object: 'invoice' });
    expect([error, message]).toEqual([
      'invalid',
      expect.stringMatching(
        /Row 3, column "Amount".*Row 3, column "Status".*Row 5, column "Number" is required.*Row 6: number must be unique/,
      ),
    ]);
    const { data } = await run(content, { object: 'invoice', dry_run: true });
    expect(data).toMatchObject({
      change_count: 0,
      refusal: { error: 'invalid' },
      report: { rows: 4, problem_count: 4 },
    });
    expect(data.report.columns[1]).toEqual({ header: 'Amount', dimension: 'amount', type: 'decimal' });
    expect(await valuesOf('invoice')).toHaveLength(1);
    expect((await run('number,amuont\nA,1', { object: 'invoice' })).message).toContain('Did you mean "amount"?');
  });
});

describe('an import', () => {
  it('updates by key, and finds a repeated key however far apart', async () => {
    await t.workspace.invoices(2);
    const keyed = { object: 'invoice', key: 'Number' };
    expect((await run('number,amount\nINV-1,10.50\nINV-2,7\nINV-3,8', keyed)).data).toMatchObject({
      created: 1,
      updated: 1,
      unchanged: 1,
    });
    const many = Array.from({ length: 2500 }, (_, n) => `N${n}`).join('\n');
    expect((await run(`number\n${many}\nN0`, keyed)).message).toContain(
      'Row 2502, column "number" repeats the key "N0" of row 2',
    );
    expect(await valuesOf('invoice')).toHaveLength(3);
  });

  it('creates an object only for a builder, and for an agent only if it could do so directly', async () => {
    expect((await run('a\nx', {}, (await t.workspace.add('member')).agent)).error).toBe('not_found');
    await t.workspace.setLevel('object_create', 'ask');
    expect((await run('a\nx')).message).toContain('Create it first');
    expect((await run('a\nx', {}, t.owner.console)).data.new_object).toBe(true);
  });
});

describe('an upload', () => {
  const LARGE = `number,note\n${Array.from({ length: 30_000 }, (_, n) => `N${n},${'x'.repeat(40)}`).join('\n')}`;
  const upload = async (body, actor = t.agent) =>
    (await actor.fetch('/api/v1/uploads', { method: 'POST', body })).json();
  const params = async (more) => ({
    object: 'invoice',
    file_name: 'x.csv',
    upload: (await upload(LARGE)).upload,
    ...more,
  });
  const count = async () => (await t.agent.ok('record_search', { object: 'invoice', exact_total: true })).total_count;

  it("is its sender's alone, needs the right to import, and is refused at once past the limit", async () => {
    const sent = await upload('a\nx');
    const other = await t.workspace.add('builder');
    expect(
      (await other.agent.call('record_import', { object: 'o', file_name: 'x.csv', upload: sent.upload })).error,
    ).toBe('not_found');
    expect((await upload('a', (await t.workspace.add('viewer')).agent)).error).toBe('forbidden');
    expect((await upload(Buffer.alloc(129 * 2 ** 20))).error).toBe('too_large');
    expect((await t.agent.ok('event_search', { tool: '(upload)' })).items.map(({ outcome }) => outcome)).toEqual([
      'refused',
      'refused',
      'done',
    ]);
  });

  it('of some size runs as an exec, which can be cancelled with nothing applied, and applies once for a key', async () => {
    await t.workspace.invoices(0);
    const hurried = t.agent.with({ prefer: 'wait=0' });
    const { exec } = await hurried.call('record_import', await params());
    await eventually(async () => (await t.agent.ok('exec_search', { id: exec.id })).items[0].state !== 'queued');
    await t.agent.ok('exec_cancel', { id: exec.id });
    expect([(await t.agent.call('exec_wait', { id: exec.id })).error, await count()]).toEqual(['cancelled', 0]);

    const keyed = await params({ idempotency_key: 'k' });
    expect((await t.agent.ok('record_import', { ...keyed, dry_run: true })).change_count).toBe(30_000);
    expect((await hurried.call('record_import', keyed)).status).toBe('running');
    expect([(await t.agent.ok('record_import', keyed)).created, await count()]).toEqual([30_000, 30_000]);
  });

  it('of some size is held like any call', async () => {
    await t.workspace.invoices(0);
    await t.workspace.setLevel('record_import', 'ask');
    const id = await t.agent.held('record_import', await params());
    expect([(await t.owner.console.ok('held_search')).items[0].summary, await count()]).toEqual([
      'create 30,000 invoice records',
      0,
    ]);
    expect((await t.workspace.allow(id)).data.created).toBe(30_000);
  });
});
