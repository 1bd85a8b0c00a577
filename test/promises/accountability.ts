import { executes, same, show } from './findings.js';
import { governed, rowsOf, without } from './rows.js';
import { canaryOf } from './sample.js';

const stringsIn = (value) =>
  typeof value === 'object' && value ? Object.values(value).flatMap(stringsIn) : [String(value)];

/** These columns name what the call was and what it concerned, which a caller may also have typed. */
const NAMING = 'tool object app branch approval_id permission effect outcome refusal authorized'.split(' ');

/** Makes the audit trail refuse the rows of one person's calls, until the returned function is called. */
async function jamAudit(server, { email }) {
  const [{ id }] = await server.sql('SELECT id FROM person WHERE email = $1', [email]);
  await server.sql(`ALTER TABLE event ADD CONSTRAINT jam CHECK (person_id <> '${id}') NOT VALID`);
  return () => server.sql('ALTER TABLE event DROP CONSTRAINT jam');
}

export const audited = {
  title: 'promise 5: every call has an audit row, and the row has none of its values',
  brokenBy: ['drop the audit rows of reads'],
  async *check({ tool, trial, server }) {
    const { sample, refused, answer } = await trial();
    if (answer.status !== 'done') yield `its example does not succeed: ${show(answer)}`;

    for (const [id, outcome] of [
      [refused.REST.correlation_id, 'refused'],
      [answer.meta?.correlation_id, 'done'],
    ]) {
      const rows = await server.sql('SELECT * FROM event WHERE correlation_id = $1 ORDER BY seq', [id]);
      const last = rows.findLast((row) => row.outcome !== 'replayed');
      if (last?.outcome !== outcome) yield `has no row that says ${outcome}`;
      const text = JSON.stringify(rows, (column, value) => (NAMING.includes(column) ? undefined : value));
      const values = stringsIn(sample.exampleOf(tool)).filter((value) => value.length > 4);
      if (values.some((value) => text.includes(`"${value}"`))) yield `its row holds an argument: ${text}`;
      if (JSON.stringify(rows).includes(canaryOf(sample.workspace))) yield 'its row holds a value';
    }
  },
};

export const auditFirst = {
  title: 'promise 5: no audit row, no result and no change',
  brokenBy: ['drop the audit rows of reads', 'commit before auditing'],
  async *check({ tool, spare, server, sabotaged }) {
    const sample = await spare();
    await sample.workspace.setLevel('*', 'allow');
    const before = await rowsOf(server, sample.workspace);
    await sabotaged();
    const release = await jamAudit(server, sample.actor);
    const answer = await sample.callerOf(tool).call(tool.name, sample.exampleOf(tool)).finally(release);
    if (answer.error !== 'unavailable') yield `answered ${show(answer)}`;
    if (!same(before, await rowsOf(server, sample.workspace))) yield 'changed something';
  },
};

export const appliedOnce = {
  title: 'promise 6: a dry run changes nothing, and a retry with the same key applies once',
  only: executes,
  brokenBy: ['keep dry runs', 'forget idempotency keys'],
  async *check({ trial }) {
    const { dry, answer, repeated, rows } = await trial();
    if (dry.REST.data?.dry_run !== true) yield `a dry run answered ${show(dry.REST)}`;
    // A dry run that takes long is an exec, as the real call would be.
    const lasting = (all) =>
      without(all, ['event']).filter(({ table, row }) => table !== 'exec' || !row.payload?.dry_run);
    if (!same(lasting(rows.before), lasting(rows.rehearsed))) yield 'a dry run changed something';

    // What is shown once is not shown again, and a call can end the very credential that made it.
    const again = repeated.REST;
    const replayed = same({ ...answer.data, token: undefined }, again.data) && same(answer.meta, again.meta);
    if (!replayed && again.status !== 'unauthenticated') yield `a retry answered ${show(again)}`;
    if (!same(governed(rows.applied), governed(rows.repeated))) yield 'a retry changed something';
  },
};

export const versioned = {
  title: 'promise 7: each change is a new version that names who made it and by which call',
  only: executes,
  brokenBy: ['write no versions'],
  async *check({ tool, trial, server }) {
    const { sample, answer, rows } = await trial();
    const [before, after] = [governed(rows.rehearsed), governed(rows.applied)];
    const history = (all) => all.filter(({ table }) => table === 'version').map(({ row }) => row);
    const versions = history(rows.applied);

    // Erasure takes names out of versions' states, and must keep all else of them.
    const whole = (version) => JSON.stringify(tool.name === 'user_erase' ? { ...version, state: null } : version);
    const kept = new Set(versions.map(whole));
    if (history(rows.rehearsed).some((version) => !kept.has(whole(version)))) yield 'rewrote history';
    const identity = ({ table, row }) => `${table} ${row.id}`;
    if (before.some((old) => !after.some((now) => identity(now) === identity(old)))) yield 'deleted a row';

    // A new column shows as a null in every old row, which is no change to them.
    const content = (entry) => JSON.stringify(entry, (_, value) => value ?? undefined);
    const unchanged = new Set(before.map(content));
    const [actor] = await server.sql('SELECT id FROM person WHERE email = $1', [sample.actor.email]);
    for (const { table, row } of after.filter((entry) => !unchanged.has(content(entry)))) {
      const version = versions.find(({ id, version: number }) => id === row.id && number === row.version);
      const named = version?.correlation_id === answer.meta.correlation_id && version.person_id === actor.id;
      if (!named) yield `changed a row of ${table} without a version that names the call`;
    }
  },
};
