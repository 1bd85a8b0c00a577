import { Injectable } from '@nestjs/common';
import { History, uriOf, type Left, type State, type Touched } from '@remit/governance';
import type { Call } from '@remit/pipeline';
import type { ObjectModel } from '../object/object-model.js';
import { Objects } from '../object/objects.js';
import { changesAnything, differing, RecordEdits, type Edit, type Locked } from '../record/record-edits.js';
import { sentenceOf } from '../record/record-input.js';
import { cellsIn } from './object-history.js';

/** Leaving one record can keep another from its unique value, and so on. A longer chain than this is left whole. */
const VETTING_ROUNDS = 12;

type Leave = (id: string, reason: Left['reason'], message: string) => void;

const CLOSED = 'You no longer reach this record, or its object is archived.';

/** The edit that takes a record to a stored state. Without one, the record did not exist, and so is archived. */
function editTo({ whole }: ObjectModel, record: Locked, target: State | undefined): Edit {
  if (!target || target.action === 'archive') return { record, changes: {}, archived: true };
  return { record, changes: differing(record.row, cellsIn(target.state, whole.dimensions)), archived: false };
}

/** Takes records back to before some work, with a few statements for each object. */
@Injectable()
export class RecordUndo {
  constructor(
    private readonly objects: Objects,
    private readonly edits: RecordEdits,
    private readonly history: History,
  ) {}

  async undo(call: Call, things: readonly Touched[]): Promise<Left[]> {
    const reach = await this.objects.reach(call);
    const objectIds = [...new Set(things.flatMap(({ objectId }) => objectId ?? []))].sort();
    const left = new Map<string, Left>();
    for (const objectId of objectIds) {
      const model = reach.target(objectId);
      const own = things.filter((thing) => thing.objectId === objectId);
      const leave: Leave = (id, reason, message) =>
        left.set(id, { kind: 'record', id, uri: model && uriOf('records', model.name, id), reason, message });
      if (!model) for (const { id } of own) leave(id, 'forbidden', CLOSED);
      else
        await this.undoIn(call, objectIds.length === 1 ? await this.objects.open(call, model.name) : model, own, leave);
    }
    return [...left.values()];
  }

  private async undoIn(call: Call, known: ObjectModel, things: readonly Touched[], leave: Leave): Promise<void> {
    const ids = things.map(({ id }) => id);
    const wanted = things.flatMap(({ id, base }) => (base > 0 ? { id, version: base } : []));
    const [{ model, records }, bases] = await Promise.all([
      this.edits.lock(call, known, ids),
      this.history.states(call.db, wanted),
    ]);
    const moved = things.flatMap(({ id, last }) =>
      records.get(id)?.row.version === last ? [] : { id, version: last },
    );
    const lasts = await this.history.states(call.db, moved);

    const edits: Edit[] = [];
    for (const { id, last, base, interrupted } of things) {
      const record = records.get(id);
      if (!record) {
        leave(id, 'forbidden', CLOSED);
        continue;
      }
      const edit = editTo(model, record, bases.get(id));
      // Later versions that add up to nothing, such as a change and its undo, are no edit to protect.
      if (changesAnything(edit) && lasts.has(id) && changesAnything(editTo(model, record, lasts.get(id)))) {
        const message = `It was changed again after version ${last}. Compare its versions, and revert it if need be.`;
        leave(id, 'changed_since', message);
        continue;
      }
      if (changesAnything(edit)) edits.push(edit);
      if (interrupted) leave(id, 'changed_since', `Another call wrote version ${base}, so it goes back no further.`);
    }
    await this.edits.apply(call, model, await this.possible(call, model, edits, leave));
  }

  /** The edits that are left once each that would be refused has been taken out. */
  private async possible(call: Call, model: ObjectModel, all: readonly Edit[], leave: Leave): Promise<readonly Edit[]> {
    let edits = all;
    for (let round = 0; round < VETTING_ROUNDS; round++) {
      const problems = new Map((await this.edits.vet(call, model, edits)).map((problem) => [problem.row, problem]));
      if (problems.size === 0) return edits;
      edits = edits.filter(({ record }, row) => {
        const problem = problems.get(row);
        const reason = problem?.code === 'forbidden' ? 'forbidden' : 'conflict';
        if (problem) leave(record.row.id, reason, sentenceOf(problem, problem.dimension ? model.name : 'The undo'));
        return !problem;
      });
    }
    for (const { record } of edits) leave(record.row.id, 'conflict', 'Settle the other conflicts, then undo again.');
    return [];
  }
}
