import { allOf, Params } from '@remit/database';
import { atLeast, exampleId, LIMITS, quote, Refusal, Tool } from '@remit/kernel';
import type { Call, Handler } from '@remit/pipeline';
import { HistoryParts, type Touched } from './history-parts.js';
import { UndoChange, Undone, type Left } from './undo.shapes.js';

/** Things are taken back so many at a time, so that undoing the largest import takes no more memory than this. */
const BATCH = 20_000;

interface Work {
  readonly id: string;
  readonly kind: string;
  readonly objectId: string | null;
  readonly name: string | null;
  readonly tool: string;
  /** Newest first. */
  readonly versions: readonly number[];
}

function touchedBy({ id, objectId, versions }: Work): Touched {
  const [last = 0] = versions;
  const run = versions.filter((version, nth) => version === last - nth).length;
  return { id, objectId, last, base: last - run, interrupted: run < versions.length };
}

/** The condition for one call's or one grant's rows. Everyone may undo their own work, and an admin anyone's. */
function whose(
  { correlation_id, grant }: UndoChange,
  { seat, caller }: Call,
  params: Params,
  key = 'grant_id',
): string {
  return allOf([
    grant === undefined ? `correlation_id = ${params.add(correlation_id)}` : `${key} = ${params.add(grant)}`,
    ...(atLeast(seat.role, 'admin') ? [] : [`person_id = ${params.add(caller.person.id)}`]),
  ]);
}

const irreversible = ({ kind, id, name, tool }: Work): Left => ({
  ...{ kind, id, reason: 'irreversible' },
  message: `Undo does not reverse what ${tool} did to the ${kind} ${name === null ? id : quote(name)}. Change it back directly.`,
});

@Tool({
  name: 'change_undo',
  summary:
    'Undo what one call did, or all that one client did since a time, as new versions in one transaction. ' +
    "It never overwrites a later edit, and lists what it left. Only admins undo other people's work.",
  effect: 'execute',
  level: 'ask',
  permission: 'records:write',
  idempotent: true,
  input: UndoChange,
  output: Undone,
  whenCut: 'Repeating the call changes nothing more, and lists what is left again.',
  refuses: ['not_found'],
  example: { correlation_id: exampleId('call') },
})
export class UndoChangeTool implements Handler<UndoChange, Undone> {
  constructor(private readonly parts: HistoryParts) {}

  async run(input: UndoChange, call: Call): Promise<Undone> {
    const { correlation_id, grant, since } = input;
    if ((correlation_id === undefined) === (grant === undefined) || (grant === undefined) !== (since === undefined)) {
      throw new Refusal('invalid', 'Pass either correlation_id, or grant together with since.');
    }
    const before = call.tx.revisionCount;
    const result: { undone: number; left_count: number; left: Left[] } = { undone: 0, left_count: 0, left: [] };
    for await (const work of this.workOf(input, call)) {
      for (const kind of new Set(work.map((thing) => thing.kind))) {
        const things = work.filter((thing) => thing.kind === kind);
        const undo = this.parts.undoerOf(kind);
        const left = undo ? await undo(call, things.map(touchedBy)) : things.map(irreversible);
        result.left_count += left.length;
        result.left.push(...left.slice(0, LIMITS.recordsPerCall - result.left.length));
      }
    }
    result.undone = call.tx.revisionCount - before;
    if (result.undone + result.left_count === 0) await this.checkExists(input, call);
    call.report(result);
    return result;
  }

  /** A cursor keeps its snapshot, so it never meets the versions that the undo itself writes. */
  private async *workOf(input: UndoChange, call: Call): AsyncGenerator<Work[]> {
    const { tx } = call;
    const params = new Params();
    tx.send(
      `DECLARE undone NO SCROLL CURSOR FOR
       SELECT id, kind, object_id AS "objectId", array_agg(version ORDER BY version DESC) AS versions,
         max(name) AS name, min(tool) AS tool
       FROM (SELECT id, kind, object_id, version, tool, CASE WHEN object_id IS NULL THEN state->>'name' END AS name
             FROM version WHERE ${whose(input, call, params)}
             ${input.since === undefined ? '' : `AND at >= ${params.add(input.since)}`} OFFSET 0) work
       GROUP BY id, kind, object_id ORDER BY id`,
      params.values,
    );
    let work: Work[];
    do {
      ({ rows: work } = await tx.query<Work>({ text: `FETCH ${BATCH} FROM undone` }));
      yield work;
    } while (work.length === BATCH);
    tx.send('CLOSE undone');
  }

  /** Work that changed nothing is undone at once, but a mistyped id must not look like that. */
  private async checkExists(input: UndoChange, call: Call): Promise<void> {
    const params = new Params();
    const [noun, table] = input.grant === undefined ? ['call', 'event'] : ['grant', 'grant_seat'];
    if (await call.db.first(`SELECT FROM ${table} WHERE ${whose(input, call, params, 'id')} LIMIT 1`, params.values)) {
      return;
    }
    throw new Refusal(
      'not_found',
      `There is no such ${noun} whose work you may undo. Only admins undo that of others.`,
    );
  }
}
