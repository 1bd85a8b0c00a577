import { readFileSync } from 'node:fs';
import { beforeEach, describe, expect, it } from '@jest/globals';
import { sharedServer } from '../../../../../test/shared-server.js';

const test = sharedServer({ REMIT_WAIT_SECONDS: '45' });
const on = { app: 'desk', branch: 'work' };

const ok = (tool, params) => test.agent.ok(tool, { ...on, ...params });
const call = (tool, params) => test.agent.call(tool, { ...on, ...params });
const write = (path, content) => ok('app_file_write', { path, content });
const read = async (path) => (await ok('app_file_read', { path })).content;
const head = async () => (await ok('app_branch_create')).commit;
const change = (change, ...args) => call('app_model_change', { name: 'ticket', change, args });

const REPORT = `import { eq } from 'drizzle-orm';
import { drizzle } from 'drizzle-orm/d1';
import type { Bindings } from './env';
import { ticketModel } from './models/ticket';

export async function report({ DB }: Bindings, title: string) {
  await drizzle(DB).insert(ticketModel.table).values({ title, body: 'title' });
  const rows = await drizzle(DB).select().from(ticketModel.table).where(eq(ticketModel.table.title, title));
  return rows.map(({ title }) => ({ title }));
}
`;

beforeEach(async () => {
  await test.agent.ok('app_create', { name: on.app });
  await ok('app_branch_create');
});

describe('generators', () => {
  it("write code that passes the seed's own check and tests, as their own code does", async () => {
    const passes = async (command) => {
      const { exit_code, output } = await ok('app_command_run', { command });
      expect(exit_code === 0 ? 'passed' : output).toBe('passed');
    };
    await passes(readFileSync('templates/app-trial/generate.sh', 'utf8'));
    await write('test/rules.test.ts', readFileSync('templates/app-trial/rules.test.ts', 'utf8'));
    await passes('biome lint --error-on-warnings && tsc -p scripts && bun run check && bun test');

    expect(await ok('app_model_show', { name: 'replies' })).toMatchObject({
      ...{ name: 'reply', path: '/portal/api/replies', indexes: [['case_id'], ['sender']], in_production: false },
      attributes: [{ name: 'body', required: true }, { name: 'case_id', to: 'case' }, { type: 'owner' }],
    });
    expect(await ok('app_namespace_show', { name: 'portal' })).toMatchObject({
      ...{
        sign_in: ['token', 'workspace', 'password'],
        sign_up: true,
        pages: ['bookings', 'moved', 'own-cases', 'visits'],
        models: ['reply'],
      },
    });
    expect((await ok('app_page_search', { keyword: 'us' })).items).toMatchObject([
      { title: 'About "us"', path: '/staff/about' },
      { model: 'customer', path: '/public/customers' },
    ]);
    const schedule = await ok('app_schedule_show', { name: 'nightly-report' });
    const inBerlin = { timeZone: 'Europe/Berlin', weekday: 'short', hour: 'numeric', minute: 'numeric' };
    expect(schedule.next_times.map((time) => new Date(time).toLocaleString('en-GB', inBerlin))).toEqual(
      Array(5).fill(expect.stringMatching(/^Mon 0?2:30$/)),
    );
    expect((await ok('app_webhook_search')).total_count).toBe(5);
  });

  it('refuse bad input with the right form, and leave the branch as it was', async () => {
    await ok('app_model_create', { name: 'ticket', attributes: ['title:string', 'scan:file'] });
    const before = await head();
    for (const [tool, params, error, said] of [
      ['app_model_create', { name: 'note', attributes: ['title:strng'] }, 'invalid', '"title:string:required"'],
      ['app_model_create', { name: 'note', attributes: ['count:integer:default=many'] }, 'invalid', '"many"'],
      ['app_model_create', { name: 'note', attributes: ['user:references'] }, 'not_found', 'models are: ticket'],
      ['app_model_create', { name: '../note', attributes: ['title:string'] }, 'invalid', 'such as "ticket"'],
      ['app_model_create', { name: 'Tickets', attributes: ['title:string'] }, 'taken', 'already'],
      ['app_model_create', { name: 'announcement', attributes: ['title:string'] }, 'taken', 'announcements'],
      ['app_model_change', { name: 'ticket', change: 'add', args: ['due:date:required'] }, 'invalid', 'default='],
      ['app_model_change', { name: 'ticket', change: 'rename', args: ['title'] }, 'invalid', '<new name>'],
      ['app_namespace_create', { name: 'all', sign_in: ['none', 'token'] }, 'invalid', 'alone'],
      ['app_page_create', { name: 'tickets', namespace: 'api' }, 'taken', '/api/tickets'],
      ['app_schedule_create', { name: 'leap', cron: '0 0 30 2 *' }, 'invalid', '"0 3 * * *"'],
      ['app_webhook_create', { service: 'stripe', verify: 'stripe', secret: 'whsec_1' }, 'invalid', 'secret'],
    ]) {
      expect(await call(tool, params)).toMatchObject({ error, message: expect.stringContaining(said) });
    }
    expect(await test.owner.console.call('app_remove', { ...on, part: 'storage' })).toMatchObject({ error: 'in_use' });
    expect(await head()).toBe(before);

    await write('test/red.test.ts', "import { test } from 'bun:test'; test('is red', () => { throw 1; });");
    const red = await head();
    expect(await change('add', 'due:date')).toMatchObject({
      error: 'build_failed',
      message: expect.stringContaining('is red'),
    });
    expect(await head()).toBe(red);
  });

  it('keep edits made by hand, and follow a rename through them', async () => {
    await ok('app_model_create', { name: 'ticket', attributes: ['title:string', 'body:text'] });
    const old = "title: { type: 'string' },";
    const edited = "// Short, for the list.\n    title: { type: 'string', label: 'In short' },";
    await ok('app_file_edit', { edits: [{ path: 'src/models/ticket.ts', old, new: edited }] });
    await write('src/report.ts', REPORT);

    expect(await change('rename', 'title', 'subject')).toMatchObject({ status: 'done' });
    expect(await read('src/models/ticket.ts')).toContain(edited.replace('title', 'subject'));
    expect(await read('src/report.ts')).toBe(
      REPORT.replace('values({ title,', 'values({ subject: title,')
        .replace('table.title', 'table.subject')
        .replace('map(({ title })', 'map(({ subject: title })'),
    );
    expect(await change('remove', 'body')).toMatchObject({
      error: 'in_use',
      message: expect.stringContaining('src/report.ts'),
    });
  });

  it('read code without running it, and say which file cannot be read', async () => {
    const endless = "for (;;); export const m = defineModel({ plural: 'notes', attributes: { a: kind(), ...more } });";
    await write('src/models/note.ts', endless);
    await write('src/models/torn.ts', 'export const = ');
    await write('src/models/deep.ts', '['.repeat(100_000));
    expect((await ok('app_model_search')).items).toMatchObject([
      { name: 'deep', problem: expect.any(String) },
      { name: 'note', table: 'notes', attributes: [{ name: 'a', type: 'unknown' }] },
      { name: 'torn', problem: expect.stringContaining('(1:13)') },
    ]);
    expect(await call('app_model_show', { name: 'nota' })).toMatchObject({ error: 'not_found' });
  });
});
