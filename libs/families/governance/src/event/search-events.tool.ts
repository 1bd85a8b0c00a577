import { pageFrom, Params } from '@remit/database';
import { atLeast, isId, Tool } from '@remit/kernel';
import type { Call, Handler } from '@remit/pipeline';
import { keywordTests } from './event-terms.js';
import { EventPage, SearchEvents, type AuditEvent } from './event.shapes.js';

const NOBODY = '00000000-0000-0000-0000-000000000000';

const COLUMNS = `correlation_id, at, (SELECT email FROM person WHERE id = person_id) AS person, grant_id AS grant,
  (SELECT name FROM access_grant WHERE id = grant_id) AS client, authorized, tool, tool_version AS version, permission,
  effect, outcome, refusal, affected, approval_id AS approval, app, branch, object, xact || '-' || seq AS cursor`;

/** Looked up first, so that the planner knows whether their calls are many or few. */
async function idOf({ db }: Call, person: string): Promise<string> {
  if (isId(person)) return person;
  return (await db.first<{ id: string }>('SELECT id FROM person WHERE email = lower($1)', [person]))?.id ?? NOBODY;
}

async function conditionsOf(search: SearchEvents, call: Call, params: Params): Promise<string[]> {
  const { db, caller, seat } = call;
  const { tool, person, grant, app, branch, object, effect, outcome, correlation_id, since, until } = search;
  const seesAll = seat.auditor || atLeast(seat.role, 'admin');
  const tests: [value: string | undefined, sql: (placeholder: string) => string][] = [
    ...Object.entries({
      workspace_id: db.workspace,
      tool,
      grant_id: grant,
      app,
      branch,
      object,
      effect,
      outcome,
      correlation_id,
    }).map(([column, value]): (typeof tests)[number] => [value, (given) => `${column} = ${given}`]),
    [seesAll ? undefined : caller.person.id, (id) => `person_id = ${id}`],
    [person === undefined ? undefined : await idOf(call, person), (id) => `person_id = ${id}`],
    [since, (time) => `at >= ${time}`],
    [until, (time) => `at < ${time}`],
  ];
  return [
    ...tests.flatMap(([value, sql]) => (value === undefined ? [] : sql(params.add(value)))),
    ...(search.hide_console_reads ? [`(grant_id IS NOT NULL OR effect <> 'read' OR outcome <> 'done')`] : []),
    ...(search.by_agents ? ['grant_id IS NOT NULL'] : []),
    ...(await keywordTests(db, search.keyword, params)),
  ];
}

/** Rows commit out of order, so the feed stops short of any transaction that is still open. */
function afterCursor(cursor: string, params: Params): string {
  const [xact, seq] = cursor === 'start' ? [0, 0] : cursor.split('-');
  return `(xact, seq) > (${params.add(xact, 'xid8')}, ${params.add(seq, 'bigint')})
    AND xact < (SELECT trail_place(pg_snapshot_xmin(pg_current_snapshot())))`;
}

@Tool({
  name: 'event_search',
  summary:
    'Search the audit trail, newest first, or follow it as a feed. Only admins and auditors see the calls of others.',
  effect: 'read',
  level: 'allow',
  permission: 'audit:read',
  input: SearchEvents,
  output: EventPage,
  refuses: [],
  example: { tool: 'record_archive' },
})
export class SearchEventsTool implements Handler<SearchEvents, EventPage> {
  async run(search: SearchEvents, call: Call): Promise<EventPage> {
    const params = new Params();
    const where = await conditionsOf(search, call, params);
    const query = { select: COLUMNS, from: 'event', where, params, skewed: true };
    const { cursor } = search;
    if (cursor === undefined) return pageFrom<AuditEvent>(call.db, { ...query, orderBy: 'at DESC, seq DESC' }, search);

    const feed = { ...query, orderBy: 'xact, seq', after: () => afterCursor(cursor, params) };
    const page = await pageFrom<AuditEvent>(call.db, feed, search);
    return { ...page, next_cursor: page.items.at(-1)?.cursor ?? cursor };
  }
}
