import { keywordSql, pageFrom, Params } from '@remit/database';
import { atLeast, isId, Tool } from '@remit/kernel';
import type { Call, Handler } from '@remit/pipeline';
import { EventPage, SearchEvents, type AuditEvent } from './event.shapes.js';

const COLUMNS = `correlation_id, at, (SELECT email FROM person WHERE id = person_id) AS person, grant_id AS grant,
  (SELECT name FROM access_grant WHERE id = grant_id) AS client, authorized, tool, tool_version AS version, permission,
  effect, outcome, refusal, affected, approval_id AS approval, app, branch, object, xact || '-' || seq AS cursor`;

function conditionsOf(search: SearchEvents, { db, caller, seat }: Call, params: Params): string[] {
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
    [
      person,
      (who) => `person_id = ${isId(person ?? '') ? who : `(SELECT id FROM person WHERE email = lower(${who}))`}`,
    ],
    [since, (time) => `at >= ${time}`],
    [until, (time) => `at < ${time}`],
  ];
  return [
    ...tests.flatMap(([value, sql]) => (value === undefined ? [] : sql(params.add(value)))),
    ...(search.hide_console_reads ? [`(grant_id IS NOT NULL OR effect <> 'read' OR outcome <> 'done')`] : []),
    ...(search.by_agents ? ['grant_id IS NOT NULL'] : []),
    ...keywordSql(search.keyword, ['tool', 'object', 'app', 'refusal'], params),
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
    const query = { select: COLUMNS, from: 'event', where: conditionsOf(search, call, params), params };
    const { cursor } = search;
    if (cursor === undefined) return pageFrom<AuditEvent>(call.db, { ...query, orderBy: 'at DESC, seq DESC' }, search);

    const feed = { ...query, orderBy: 'xact, seq', after: () => afterCursor(cursor, params) };
    const page = await pageFrom<AuditEvent>(call.db, feed, search);
    return { ...page, next_cursor: page.items.at(-1)?.cursor ?? cursor };
  }
}
