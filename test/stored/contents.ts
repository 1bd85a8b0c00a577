// What the stored instance has: something of every family. Nothing in it may expire or come due.
import { createHmac } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { enter, settled, visit, worker } from '../apps.js';
import { sealFor } from '../secrets.js';
import { previewWith } from '../service-app.js';
import { CLERK } from './instance.js';

const DIMENSIONS = [
  { name: 'number', type: 'text', required: true, unique: true },
  { name: 'amount', type: 'decimal' },
  { name: 'status', type: 'choice', options: ['open', 'paid'], indexed: true },
  { name: 'due', type: 'date' },
  { name: 'customer', type: 'reference', target: 'customer' },
];

const NOTES = worker(`
  if (pathname === '/add') await env.DB.prepare('INSERT INTO notes DEFAULT VALUES').run();
  if (pathname === '/put') await env.BUCKET.put('kept', 'A file.');
  if (pathname.startsWith('/webhooks/')) return new Response('Taken.');
  const notes = await env.DB.prepare('SELECT count(*) AS n FROM notes').first('n');
  return Response.json({ notes, file: await (await env.BUCKET.get('kept')).text(), key: env.APP_SECRET, greeting: env.GREETING });`);

async function data({ workspace, agent, person, keep }) {
  const clerk = await workspace.add('member', CLERK, '--steward');
  await workspace.group('finance', clerk);
  await agent.ok('object_create', { name: 'customer', dimensions: [{ name: 'name', type: 'text' }] });
  const customer = await agent.ok('record_create', { object: 'customer', values: { name: 'Café Zoë 株式会社' } });
  await agent.ok('object_create', { name: 'invoice', dimensions: DIMENSIONS });
  const rows = ['10.50', '12345678901234567890.01', '-3'].map((amount, index) => ({
    ...{ number: `INV-${index + 1}`, amount, status: index ? 'paid' : 'open' },
    ...{ due: '2027-02-28', customer: customer.id },
  }));
  const [id, , archived] = (await agent.ok('record_bulk_insert', { object: 'invoice', rows })).outcomes.map(
    (o) => o.id,
  );
  await agent.ok('object_dimension_add', { object: 'invoice', name: 'note', type: 'text' });
  const { meta } = await agent.call('record_update', { object: 'invoice', id, values: { note: 'Changed.' } });
  const held = await agent.held('record_archive', { object: 'invoice', ids: [archived] });
  await workspace.allow(held);
  await agent.ok('object_view_create', { name: 'all invoices', object: 'invoice' });
  const access = { group: 'finance', operations: ['read'], rows: { status: { eq: 'open' } }, hidden: ['note'] };
  await person.ok('object_permissions_set', { object: 'invoice', ...access });
  await person.ok('tool_rule_set', { tool: 'record_create', where: { 'values.amount': { gt: 500 } }, level: 'ask' });
  await workspace.setLevel('object_archive', 'deny');
  const calls = [{ tool: 'record_create', params: { object: 'customer', values: { name: 'Proposed' } } }];
  const proposal = await agent.ok('proposal_create', { calls, reason: 'It is missing.', apply_on_approval: true });
  await clerk.console.ok('proposal_answer', { id: proposal.id, answer: 'approve' });
  await agent.ok('proposal_wait', { id: proposal.id });
  await agent.ok('feedback_create', { kind: 'idea', text: 'Sort by size.' });

  const uri = `remit://records/invoice/${id}`;
  for (const object of ['invoice', 'customer'])
    for (const tool of ['object_show', 'record_search']) keep(tool, { object });
  for (const tool of ['object_map', 'member_search', 'group_search', 'tool_rule_search', 'feedback_search']) keep(tool);
  keep('record_search', { object: 'invoice' }, 'clerk');
  keep('version_search', { uri });
  keep('version_show', { uri, version: 1 });
  keep('proposal_show', { id: proposal.id });
  keep('event_search', { correlation_id: meta.correlation_id });
  return { undo: meta.correlation_id };
}

async function solution({ agent, person, keep }) {
  const solution = 'billing';
  await agent.ok('solution_create', { name: solution });
  const { edit } = await agent.ok('solution_edit_begin', { solution });
  const steps = [{ name: 'only', type: 'update', values: { status: 'paid' } }];
  const edits = [
    { tool: 'screenflow_generate', params: { objects: ['invoice'] } },
    { tool: 'workflow_create', params: { name: 'mark_paid', object: 'invoice', steps } },
  ];
  await agent.ok('solution_edit_apply', { edit, edits });
  await agent.ok('solution_edit_commit', { edit });
  await agent.ok('variable_create', { solution, environment: 'production', name: 'LIMIT', value: '500' });
  await person.ok('solution_publish', { solution });
  for (const tool of ['solution_show', 'solution_map', 'screenflow_map', 'variable_search']) keep(tool, { solution });
  keep('form_show', { solution, form: 'invoice' });
  keep('grid_query', { solution, grid: 'invoice' });
}

async function connection({ agent, person, keep }) {
  const { sealed } = await sealFor(person, 'shop', 'a token', ['shop.example.com']);
  const spec = { openapi: '3.1.0', paths: { '/items': { get: { operationId: 'list_items' } } } };
  const shop = { name: 'shop', kind: 'openapi', base_url: 'https://shop.example.com', spec };
  await settled(person, await person.call('connection_set', { ...shop, auth: { type: 'bearer', sealed } }));
  await agent.ok('tool_show', { tool: 'shop_list_items' });
  keep('connection_show', { connection: 'shop' });
}

async function app({ workspace, agent, person, keep }) {
  const app = 'notes';
  const { url } = (await settled(agent, await agent.call('app_create', { name: app }))).data;
  await previewWith(workspace, app, {
    'src/index.ts': NOTES,
    'migrations/0090_notes.sql': 'CREATE TABLE notes (n INTEGER PRIMARY KEY)',
    'remit.json': { webhooks: [{ service: 'shop', verify: 'hmac', secret: 'HOOK' }] },
  });
  await person.ok('app_promote', { app, branch: 'work' });
  await person.ok('app_setting_set', { app, name: 'GREETING', value: 'Hello' });
  await person.ok('app_setting_set', { app, ...(await sealFor(agent, 'HOOK', 'a shared secret', [])) });
  const headers = await enter(url, workspace.owner);
  for (const path of ['/put', '/add']) await visit(url + path, { headers });
  const { id: backup } = await agent.ok('app_backup_create', { app });
  await visit(`${url}/add`, { headers });
  await previewWith(workspace, app, { 'NOTES.md': 'Not promoted yet.' });
  await agent.ok('artifact_pull', { name: 'report', kind: 'document' });
  const { version_url } = await agent.ok('artifact_save', { artifact: 'report' });
  await sleep(500);

  for (const tool of ['app_deployment_search', 'app_backup_search', 'app_branch_search', 'app_setting_search'])
    keep(tool, { app });
  keep('app_file_read', { app, branch: 'work', path: 'NOTES.md' });
  keep('artifact_search');
  keep('artifact_file_read', { artifact: 'report', path: 'document.md' });
  const signature = createHmac('sha256', 'a shared secret').update('{}').digest('hex');
  return { backup, pages: [url, version_url], webhook: { url: `${url}/webhooks/shop`, body: '{}', signature } };
}

/** Fills the workspace. Returns the reads whose answers must last, and the handles that the test goes on with. */
export async function fill(workspace) {
  const reads = [];
  const keep = (tool, params = {}, as = 'owner') => reads.push({ tool, params, as });
  const scene = { workspace, agent: workspace.owner.agent, person: workspace.owner.console, keep };
  const handles = {};
  for (const part of [data, solution, connection, app]) Object.assign(handles, await part(scene));
  return { reads, ...handles };
}
