import { describe } from '@jest/globals';
import { callToEnd, canaryOf } from './sample.js';
import { governedRows, rowsOf, same, show, sweeps } from './sweep.js';

const sweep = sweeps();

const executes = (tool) => tool.effect === 'execute';
const stringsIn = (value) =>
  typeof value === 'object' && value ? Object.values(value).flatMap(stringsIn) : [String(value)];

/** Makes the audit trail refuse the rows of one person's calls, until the returned function is called. */
async function jamAudit(server, { email }) {
  const [{ id }] = await server.sql('SELECT id FROM person WHERE email = $1', [email]);
  await server.sql(`ALTER TABLE event ADD CONSTRAINT jam CHECK (person_id <> '${id}') NOT VALID`);
  return () => server.sql('ALTER TABLE event DROP CONSTRAINT jam');
}

describe('promise 5', () => {
  sweep('every call has an audit row, and the row has none of its values', {
    brokenBy: ['drop the audit rows of reads'],
    async *check({ tool, sample, server, sabotaged }) {
      await sabotaged();
      const caller = sample.callerOf(tool);
      const refused = await caller.call(tool.name, { [canaryOf(sample.workspace)]: canaryOf(sample.workspace) });
      const answer = await callToEnd(sample, tool);
      if (answer.status !== 'done') yield `its example does not succeed: ${show(answer)}`;

      for (const [id, outcome] of [
        [refused.correlation_id, 'refused'],
        [answer.meta?.correlation_id, 'done'],
      ]) {
        const rows = await server.sql('SELECT * FROM event WHERE correlation_id = $1 ORDER BY seq', [id]);
        if (rows.at(-1)?.outcome !== outcome) yield `has no row that says ${outcome}`;
        // These columns name what the call was and what it concerned, which a caller may also have typed.
        const named = [
          'tool',
          'object',
          'app',
          'branch',
          'approval_id',
          'permission',
          'effect',
          'outcome',
          'refusal',
          'authorized',
        ];
        const text = JSON.stringify(rows, (column, value) => (named.includes(column) ? undefined : value));
        const values = stringsIn(sample.exampleOf(tool)).filter((value) => value.length > 4);
        if (values.some((value) => text.includes(`"${value}"`))) yield `its row holds an argument: ${text}`;
        if (JSON.stringify(rows).includes(canaryOf(sample.workspace))) yield 'its row holds a value';
      }
    },
  });

  sweep('no audit row, no result and no change', {
    brokenBy: ['drop the audit rows of reads', 'commit before auditing'],
    async *check({ tool, sample, server, sabotaged }) {
      await sample.workspace.setLevel('*', 'allow');
      const before = await rowsOf(server, sample.workspace);
      await sabotaged();
      const release = await jamAudit(server, sample.actor);
      const answer = await sample.callerOf(tool).call(tool.name, sample.exampleOf(tool));
      await release();
      if (answer.error !== 'unavailable') yield `answered ${show(answer)}`;
      if (!same(before, await rowsOf(server, sample.workspace))) yield 'changed something';
    },
  });
});

describe('promise 6', () => {
  sweep('a dry run changes nothing, and a retry with the same key applies once', {
    only: executes,
    brokenBy: ['keep dry runs', 'forget idempotency keys'],
    async *check({ tool, sample, server, sabotaged }) {
      const { workspace } = sample;
      await sabotaged();
      const untouched = await rowsOf(server, workspace, { except: ['event'] });
      const dry = await sample
        .callerOf(tool)
        .call(tool.name, { ...sample.exampleOf(tool), dry_run: true, idempotency_key: 'k' });
      if (dry.data?.dry_run !== true) yield `a dry run answered ${show(dry)}`;
      if (!same(untouched, await rowsOf(server, workspace, { except: ['event'] }))) yield 'a dry run changed something';

      const first = await callToEnd(sample, tool, { idempotency_key: 'k' });
      const applied = await governedRows(server, workspace);
      const again = await sample.callerOf(tool).call(tool.name, { ...sample.exampleOf(tool), idempotency_key: 'k' });
      // What is shown once is not shown again, and a call can end the very credential that made it.
      const replayed = same({ ...first.data, token: undefined }, again.data) && same(first.meta, again.meta);
      if (!replayed && again.status !== 'unauthenticated') yield `a retry answered ${show(again)}`;
      if (!same(applied, await governedRows(server, workspace))) yield 'a retry changed something';
    },
  });
});

describe('promise 7', () => {
  sweep('each change is a new version that names who made it and by which call', {
    only: executes,
    brokenBy: ['write no versions'],
    async *check({ tool, sample, server, sabotaged }) {
      const { workspace, actor } = sample;
      const history = () =>
        server.sql('SELECT v.*, email FROM version v LEFT JOIN person p ON p.id = person_id ORDER BY v.id, version');
      const [before, oldVersions] = [await governedRows(server, workspace), await history()];
      await sabotaged();
      const answer = await callToEnd(sample, tool);
      const [after, versions] = [await governedRows(server, workspace), await history()];

      const kept = new Set(versions.map((version) => JSON.stringify(version)));
      if (oldVersions.some((version) => !kept.has(JSON.stringify(version)))) yield 'rewrote history';
      const identity = ({ table, row }) => `${table} ${row.id}`;
      if (before.some((old) => !after.some((now) => identity(now) === identity(old)))) yield 'deleted a row';

      // A new column shows as a null in every old row, which is no change to them.
      const content = (entry) => JSON.stringify(entry, (_, value) => value ?? undefined);
      const unchanged = new Set(before.map(content));
      for (const { table, row } of after.filter((entry) => !unchanged.has(content(entry)))) {
        const version = versions.find(({ id, version: number }) => id === row.id && number === row.version);
        const named = version?.correlation_id === answer.meta.correlation_id && version.email === actor.email;
        if (!named) yield `changed a row of ${table} without a version that names the call`;
      }
    },
  });
});
