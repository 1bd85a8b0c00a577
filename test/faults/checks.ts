import { Readable } from 'node:stream';
import { isDeepStrictEqual } from 'node:util';
import { verifyTrail } from '@remit/governance';
import { Refusal } from '@remit/kernel';
import type { Aftermath } from './aftermath.js';
import { APP } from './load.js';

export interface Check {
  readonly claim: string;
  /** Returns what speaks against the claim. */
  readonly faults: (after: Aftermath) => Promise<string[]>;
  /** Ways to make the claim false. The check has to notice each. */
  readonly damage: Readonly<Record<string, (after: Aftermath) => Promise<unknown>>>;
}

interface ExportPage {
  readonly jsonl: string;
  readonly next_cursor?: string;
}

const differs = (what: string, found: unknown, expected: unknown): string[] =>
  isDeepStrictEqual(found, expected) ? [] : [`${what}: ${JSON.stringify(found)}, not ${JSON.stringify(expected)}`];

const callOf = (mark: string): string => mark.slice(0, mark.indexOf('/'));

const oneRecord = ({ table }: Aftermath, where: string): string =>
  `id = (SELECT id FROM ${table} WHERE ${where} ORDER BY id LIMIT 1)`;

const copyRecord = (after: Aftermath, mark: string): Promise<void> =>
  after.tamper(`INSERT INTO ${after.table} (id, d1) SELECT gen_random_uuid(), ${mark} FROM ${after.table} LIMIT 1`);

const inApp = ({ owner }: Aftermath, sql: string): Promise<unknown> =>
  owner.console.ok('app_sql_run', { app: APP, sql });

const exactlyOnce: Check = {
  claim: 'Every acknowledged write exists exactly once',
  async faults(after) {
    const { entries, appRows, promoted } = after.journal;
    const stored = Map.groupBy(await after.entries(), ({ mark }) => mark);
    const rows = Map.groupBy(await after.inApp('SELECT mark AS value FROM marks'), (mark) => mark);
    const deployed = await after.sql(`SELECT branch, commit FROM app_deployment WHERE number > 1 ORDER BY number`);
    return [
      ...new Set([...entries.keys(), ...stored.keys()]).values().flatMap((mark) => {
        const found = stored.get(mark)?.map(({ id, version, note }) => ({ id, version, mark, note }));
        return differs(`The record ${mark}`, found, [entries.get(mark)]);
      }),
      ...appRows.entries().flatMap(([mark, told]) => {
        const count = rows.get(mark)?.length ?? 0;
        return told === 'in doubt' && count === 0 ? [] : differs(`Copies of the app's row ${mark}`, count, 1);
      }),
      ...differs('The promotions', deployed, promoted),
    ];
  },
  damage: {
    'a lost record': (after) => after.tamper(`DELETE FROM ${after.table} WHERE ${oneRecord(after, `d1 LIKE '%/1'`)}`),
    'a second copy': (after) => copyRecord(after, 'd1'),
    'a lost update': (after) =>
      after.tamper(`UPDATE ${after.table} SET d2 = NULL WHERE ${oneRecord(after, `d2 > ''`)}`),
    "a doubled row of the app's": (after) => inApp(after, 'INSERT INTO marks SELECT mark FROM marks LIMIT 1'),
  },
};

const accountedFor: Check = {
  claim: 'Each has its versions and one audit row',
  faults: (after) =>
    after.faults(
      `WITH told AS (SELECT * FROM json_to_recordset($1) AS told (tool text, "correlationId" uuid, made json))
       SELECT format('Version %s of %s, by %s, is missing', made.version, made.id, tool)
       FROM told, json_to_recordset(told.made) AS made (id uuid, version integer)
       WHERE NOT EXISTS (SELECT FROM version v WHERE (v.id, v.version, v.tool, v.correlation_id)
                                                   = (made.id, made.version, told.tool, "correlationId"))
       UNION ALL
       SELECT format('%s %s has %s audit rows', tool, "correlationId", count) FROM told, LATERAL (
         SELECT count(*) FROM event e WHERE (e.correlation_id, e.tool, e.outcome) = ("correlationId", told.tool, 'done')
       ) found WHERE count <> 1`,
      [JSON.stringify(after.journal.acknowledged)],
    ),
  damage: {
    'a lost version': (after) => after.tamper(`DELETE FROM version WHERE ${oneRecord(after, `d2 > ''`)}`),
    'a lost audit row': (after) =>
      after.tamper(`DELETE FROM event WHERE seq = (SELECT max(seq) FROM event WHERE tool = 'record_create'
                                                                              AND outcome = 'done')`),
  },
};

async function halfPromoted(after: Aftermath): Promise<string[]> {
  const { agent } = after.owner;
  const deployed = await after.sql<{ branch: string; commit: string }>(
    'SELECT branch, commit FROM app_deployment WHERE number > 1 ORDER BY number',
  );
  const [branches, last] = [deployed.map(({ branch }) => branch), deployed.at(-1)];
  const { body } = await agent.ok('app_fetch', { app: APP, path: '/' });
  const { branches: open } = await agent.ok('app_show', { app: APP });
  const [counts] = await after.sql(`SELECT
    (SELECT count(*)::int FROM app_backup WHERE reason = 'promotion') AS backups,
    (SELECT count(*)::int FROM app_branch WHERE state = 'promoted') AS branches`);
  return [
    ...differs("Production's migrations", await after.inApp('SELECT branch AS value FROM releases'), branches),
    ...differs("Production's code", body, last?.branch),
    ...differs("git's main", await after.mainInGit(), last?.commit),
    ...differs('Open branches', open, []),
    ...differs('What promotions leave behind', counts, { backups: deployed.length, branches: deployed.length }),
  ];
}

const nothingHalfApplied: Check = {
  claim: 'Nothing is half applied',
  faults: async (after) => [
    ...(await after.faults(`
      SELECT format('%s made %s records, and %s are archived', split_part(d1, '/', 1), count(*), sum(archived::int))
      FROM ${after.table} GROUP BY split_part(d1, '/', 1)
      HAVING count(*) <> max(split_part(d1, '/', 3)::int) OR count(DISTINCT archived) > 1
      UNION ALL
      SELECT format('%s is at version %s, and has %s in its history', id, r.version, count) FROM ${after.table} r
      FULL JOIN (SELECT id, count(*) FROM version WHERE object_id IS NOT NULL AND kind = 'record' GROUP BY id) v USING (id)
      WHERE r.version IS DISTINCT FROM count
      UNION ALL
      SELECT format('The exec %s of %s is %s', id, tool, state) FROM exec WHERE ended_at IS NULL
      UNION ALL
      SELECT format('The call %s was allowed, and did not run', id) FROM approval a
      WHERE kind = 'held' AND status = 'allowed' AND NOT EXISTS (SELECT FROM exec WHERE id = a.id AND state = 'done')`)),
    ...(await halfPromoted(after)),
  ],
  damage: {
    'half a batch': (after) =>
      after.tamper(`WITH gone AS (DELETE FROM ${after.table} WHERE ${oneRecord(after, `d1 LIKE '%/3'`)} RETURNING id)
                    DELETE FROM version WHERE id IN (SELECT id FROM gone)`),
    'a change with no version': (after) =>
      after.tamper(`UPDATE ${after.table} SET version = 9 WHERE ${oneRecord(after, 'true')}`),
    'an allowed call that never ran': (after) => after.tamper(`DELETE FROM exec WHERE tool = 'record_archive'`),
    'code without its migration': (after) => inApp(after, 'DELETE FROM releases WHERE rowid = 1'),
  },
};

const nothingUnapproved: Check = {
  claim: 'Nothing ran unapproved',
  async faults(after) {
    const entries = await after.entries();
    const deployed = await after.sql<{ branch: string }>('SELECT branch FROM app_deployment WHERE number > 1');
    const ran = [
      ...entries.flatMap(({ id, archived }) => (archived ? id : [])),
      ...entries.flatMap(({ mark }) => (mark.startsWith('proposal') ? callOf(mark) : [])),
      ...deployed.map(({ branch }) => branch),
    ];
    return [
      ...ran.flatMap((name) => (after.journal.allowed.has(name) ? [] : `Nobody allowed ${name}`)),
      ...(await after.faults(`
        SELECT format('%s %s ran before it was allowed', e.tool, e.correlation_id)
        FROM event e LEFT JOIN approval a ON (a.workspace_id, a.id) = (e.workspace_id, e.approval_id)
        WHERE outcome = 'done' AND (authorized = 'approved' OR e.tool IN ('record_archive', 'app_promote'))
          AND (a.status = 'allowed' AND a.answered_at <= e.at) IS NOT TRUE`)),
    ];
  },
  damage: {
    'an archiving that nobody allowed': (after) =>
      after.tamper(`UPDATE ${after.table} SET archived = true WHERE ${oneRecord(after, 'NOT archived')}`),
    'a proposal that nobody approved': (after) => copyRecord(after, `'proposal-0/0/1'`),
    'a promotion before its answer': (after) =>
      after.tamper(`UPDATE approval SET answered_at = now() WHERE tool = 'app_promote'`),
  },
};

async function* exported({ owner }: Aftermath): AsyncGenerator<string> {
  let cursor: string | undefined;
  do {
    const page = await owner.agent.ok<ExportPage>('audit_export', { cursor, max_characters: 4_000_000 });
    yield* page.jsonl.split('\n');
    cursor = page.next_cursor;
  } while (cursor !== undefined);
}

const chainVerifies: Check = {
  claim: 'The audit chain verifies, and covers every row',
  async faults(after) {
    const [stored] = await after.sql<{ count: number }>('SELECT count(*)::int FROM event WHERE workspace_id = $1', [
      after.workspaceId,
    ]);
    await after.transactionsEnded();
    return verifyTrail(Readable.from(exported(after))).then(
      ({ rows }) => differs('Sealed rows', rows, stored?.count),
      (error: unknown) => {
        if (!(error instanceof Refusal)) throw error;
        return [error.message];
      },
    );
  },
  damage: {
    'an altered row': (after) =>
      after.tamper(`UPDATE event SET affected = 7
                    WHERE seq = (SELECT min(seq) FROM event WHERE workspace_id = '${after.workspaceId}')`),
  },
};

const noSurprises: Check = {
  claim: 'No server failed by itself, and every call came through',
  faults: ({ deployment, journal }) => Promise.resolve([...deployment.crashes, ...journal.surprises]),
  damage: { 'a worker that ends': ({ deployment }) => deployment.worker.halt() },
};

// The chain comes first, since damage for the others would break it at the same place.
export const CHECKS = [chainVerifies, exactlyOnce, accountedFor, nothingHalfApplied, nothingUnapproved, noSurprises];
