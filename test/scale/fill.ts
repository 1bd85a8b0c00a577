import { setTimeout as sleep } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';
import { TestWorkspace } from '@remit/testing';
import { descriptionOf } from '../bench/description.js';
import { done } from '../promises/samples/apps.js';
import { sealFor } from '../secrets.js';

export const SIZES = {
  small: { rows: 100, events: 500, operations: 10, apps: 2, workspaces: 1, answered: 10 },
  large: { rows: 1_000_000, events: 5_000_000, operations: 10_000, apps: 200, workspaces: 1_000, answered: 50_000 },
};

const PEOPLE = 20;
const DAYS = 180;
const NOW = `'${new Date().toISOString()}'::timestamptz`;

/** The time of the nth of so many things, which are spread evenly over the days up to now. */
const timeOf = (n, count) => `(${NOW} - interval '${DAYS} days' * (1 - ${n}::float8 / ${count}))`;

/** An id that sorts by its time, as the server's do. */
const idAt = (time, n) =>
  `(lpad(to_hex((extract(epoch FROM ${time}) * 1000)::bigint), 12, '0') || '70008' || lpad(to_hex(${n}), 15, '0'))::uuid`;

const oneOf = (values, n) => `(ARRAY['${values.join("','")}'])[1 + ${n} % ${values.length}]`;

export const tableOf = (object) => `records.o_${object.replaceAll('-', '')}`;

async function fillRecords(server, { id, people, grants }, rows) {
  const [{ object }] = await server.sql('SELECT id AS object FROM object WHERE workspace_id = $1', [id]);
  const [time, callTime] = [timeOf('n', rows), timeOf('(n / 100 * 100)', rows)];
  await server.sql(`
    WITH made AS (
      INSERT INTO ${tableOf(object)} (id, created_at, updated_at, created_by, d1, d2, d3, d4)
      SELECT ${idAt(time, 'n')}, ${time}, ${time}, ${oneOf(people, 'n / 100')}::uuid, 'B-' || n,
        n::bigint * 7919 % 9000 + 0.25, ${oneOf(['open', 'paid'], 'n')}, 'Order ' || n % 5000
      FROM generate_series(1, ${rows}) n RETURNING *, substr(d1, 3)::integer AS n)
    INSERT INTO version (workspace_id, id, version, at, kind, object_id, action, state, correlation_id, tool, person_id, grant_id)
    SELECT '${id}', id, 1, created_at, 'record', '${object}', 'create',
      json_build_object('d1', d1, 'd2', d2::text, 'd3', d3, 'd4', d4), ${idAt(callTime, 'n / 100')}, 'record_bulk_insert',
      created_by, ${oneOf(grants, 'n / 100')}::uuid
    FROM made`);
}

/**
 * Mostly reads by agents. One call in ten is about an app, and one in a thousand is refused. Their places in the trail
 * lie ahead, as after a restore, so the server seals them once it has restarted.
 */
async function fillEvents(server, { id, people, grants }, { events, apps }) {
  const reads = ['record_search', 'record_show', 'record_aggregate', 'object_show', 'tool_search', 'version_search'];
  const time = timeOf('n', events);
  const insert = (table, from, to) => `
    INSERT INTO ${table} (workspace_id, xact, correlation_id, at, person_id, grant_id, authorized, tool, tool_version,
                       permission, effect, outcome, refusal, affected, app, object)
    SELECT '${id}', (1000000000 + n)::text::xid8, ${idAt(time, 'n')}, ${time}, ${oneOf(people, 'n / 50')}::uuid,
      CASE WHEN n % 13 > 0 THEN ${oneOf(grants, 'n / 50')}::uuid END, CASE WHEN n % 13 > 0 THEN 'standing' ELSE 'console' END,
      CASE n % 10 WHEN 0 THEN 'app_show' WHEN 1 THEN 'record_update' ELSE ${oneOf(reads, 'n / 10')} END, 1,
      CASE n % 10 WHEN 0 THEN 'apps:read' WHEN 1 THEN 'records:write' ELSE 'records:read' END,
      CASE n % 10 WHEN 1 THEN 'execute' ELSE 'read' END,
      CASE n % 1000 WHEN 1 THEN 'refused' ELSE 'done' END, CASE n % 1000 WHEN 1 THEN 'invalid' END, 1,
      CASE n % 10 WHEN 0 THEN 'app-' || n / 10 % ${apps} END, CASE WHEN n % 10 > 0 THEN 'invoice' END
    FROM generate_series(1, ${events}) n WHERE ${time} >= '${from}' AND ${time} < '${to}'`;
  const months = await server.sql(`
    SELECT to_char(month, '"event_"YYYY_MM') AS name, month || 'Z' AS from, (month + interval '1 month') || 'Z' AS to
    FROM generate_series(date_trunc('month', ${NOW} AT TIME ZONE 'UTC' - interval '${DAYS} days'), ${NOW} AT TIME ZONE 'UTC', '1 month') month`);
  const present = months.pop();
  // Indexes are built faster afterwards, which attaching a month does.
  for (const { name, from, to } of months) {
    await server.sql(`CREATE TABLE ${name} (LIKE event INCLUDING DEFAULTS); ${insert(name, from, to)}`);
    await server.sql(`ALTER TABLE event ATTACH PARTITION ${name} FOR VALUES FROM ('${from}') TO ('${to}')`);
  }
  await server.sql(insert('event', present.from, present.to));
}

/** Copies of a held call that was allowed and has run, and of a proposal that was withdrawn. */
async function fillAnswered(workspace, { id, people, grants }, record, count) {
  const { server, owner } = workspace;
  const held = await owner.agent.held('record_archive', { object: 'invoice', ids: [record] });
  await workspace.allow(held);
  const calls = [{ tool: 'record_create', params: { object: 'invoice', values: { number: 'B-0' } } }];
  const proposal = await owner.agent.ok('proposal_create', { calls, reason: 'It is missing.' });
  await owner.agent.ok('proposal_withdraw', { id: proposal.id });
  const time = timeOf('n', count);
  const copy = (table, original, odd) =>
    server.sql(`
      INSERT INTO ${table} SELECT copy.* FROM ${table} t, generate_series(${1 + odd}, ${count}, 2) n,
        json_populate_record(t, json_build_object('${table === 'approval_change' ? 'approval_id' : 'id'}', ${idAt(time, 'n')},
          'created_at', ${time}, 'thing_id', ${idAt(time, 'n')},
          'person_id', ${oneOf(people, 'n / 2')}, 'grant_id', ${oneOf(grants, 'n / 2')})) copy
      WHERE t.workspace_id = '${id}' AND t.${table === 'approval_change' ? 'approval_id' : 'id'} = '${original}'`);
  for (const table of ['approval', 'approval_change', 'exec']) await copy(table, held, 0);
  for (const table of ['approval', 'approval_change', 'proposal']) await copy(table, proposal.id, 1);
}

const fillInstance = (server, count) =>
  server.sql(`
    WITH others AS MATERIALIZED (
      SELECT gen_random_uuid() AS id, gen_random_uuid() AS person, 'other-' || n AS slug FROM generate_series(2, ${count}) n),
    w AS (INSERT INTO workspace (id, slug, name, development, version) SELECT id, slug, slug, false, 1 FROM others),
    p AS (INSERT INTO person (id, email) SELECT person, slug || '@example.com' FROM others),
    m AS (INSERT INTO member (workspace_id, id, person_id, role, steward, auditor, archived, version)
          SELECT id, gen_random_uuid(), person, 'owner', false, false, false, 1 FROM others)
    INSERT INTO event (workspace_id, correlation_id, person_id, tool, effect, outcome, affected)
    SELECT id, gen_random_uuid(), person, 'workspace_show', 'read', 'done', 0 FROM others, generate_series(1, 20)`);

async function connect({ owner }, service, operations) {
  const { sealed } = await sealFor(owner.console, 'large', 'a secret for the benchmark', [service.host]);
  const spec_base64 = gzipSync(JSON.stringify(descriptionOf(operations))).toString('base64');
  const auth = { type: 'bearer', sealed };
  await owner.console.ok('connection_set', {
    name: 'large',
    kind: 'openapi',
    base_url: service.origin,
    spec_base64,
    auth,
  });
}

/** Makes the workspace that all tools are timed in, and waits until the server has sealed and billed its trail. */
export async function fill(server, service, size) {
  const workspace = await TestWorkspace.create(server);
  const [record] = await workspace.invoices(1);
  for (let n = 0; n < PEOPLE; n++) await workspace.add('member', `clerk-${n}@example.com`);
  const [cast] = await server.sql(
    `SELECT w.id, array_agg(s.person_id::text ORDER BY email) AS people, array_agg(s.id::text ORDER BY email) AS grants
     FROM workspace w JOIN grant_seat s ON s.workspace_id = w.id JOIN person p ON p.id = s.person_id
     WHERE slug = $1 AND email LIKE 'clerk-%' GROUP BY w.id`,
    [workspace.slug],
  );
  await fillAnswered(workspace, cast, record, size.answered);
  await fillInstance(server, size.workspaces);
  await connect(workspace, service, size.operations);
  const caughtUp = async (waiting) => {
    const behind = () => server.sql(`SELECT FROM ${waiting} id WHERE id = $1`, [cast.id]);
    while ((await behind()).length > 0) await sleep(1000);
  };
  const rest = async () => {
    await fillRecords(server, cast, size.rows);
    for (let n = 0; n < size.apps; n++) await done(workspace, 'app_create', { name: `app-${n}` });
  };
  await Promise.all([fillEvents(server, cast, size), rest()]);
  await server.sql('VACUUM ANALYZE');
  // The samples turn the meter off, so it runs here for as long as it has to.
  const { REMIT_METER_SECONDS } = server.env;
  await restart(server, { REMIT_METER_SECONDS: '0.2' });
  await caughtUp('unsealed_trails()');
  await caughtUp('open_accounts()');
  await restart(server, { REMIT_METER_SECONDS });
  await server.sql('CHECKPOINT');
  return cast.id;
}

async function restart(server, env) {
  await server.halt();
  Object.assign(server.env, env);
  await server.boot();
}
