import { History, LAST_VERSION } from '@remit/governance';
import { Doc, exampleId, Refusal, Tool } from '@remit/kernel';
import type { Call, Handler } from '@remit/pipeline';
import { IsInt, IsOptional, Max, Min } from 'class-validator';
import { Objects } from '../object/objects.js';
import { changesAnything, differing, RecordEdits } from '../record/record-edits.js';
import { refuseProblems } from '../record/record-input.js';
import { checkVersion, resultOf } from '../record/record-writes.js';
import { RecordRef, RecordValues } from '../record/record.shapes.js';
import { cellsIn } from './object-history.js';

class RevertRecord extends RecordRef {
  @Doc('The version whose values to take.') @IsInt() @Min(1) @Max(LAST_VERSION) readonly version!: number;

  @Doc('Refuse with stale unless the record is still at this version.')
  @IsOptional()
  @IsInt()
  readonly expected_version?: number;
}

@Tool({
  name: 'record_revert',
  summary: "Give a record a new version with an earlier one's values. It also brings back an archived record.",
  effect: 'execute',
  level: 'allow',
  permission: 'records:write',
  idempotent: true,
  input: RevertRecord,
  output: RecordValues,
  whenCut: 'The record was stored whole.',
  refuses: ['not_found', 'taken', 'stale'],
  example: { object: 'invoice', id: exampleId('record'), version: 1 },
})
export class RevertRecordTool implements Handler<RevertRecord, RecordValues> {
  constructor(
    private readonly objects: Objects,
    private readonly edits: RecordEdits,
    private readonly history: History,
  ) {}

  async run({ object, id, version, expected_version }: RevertRecord, call: Call): Promise<RecordValues> {
    const { model, records } = await this.edits.lock(call, await this.objects.open(call, object), [id]);
    const record = records.get(id);
    if (!record) throw new Refusal('not_found', `${model.name} has no record ${id}.`);
    checkVersion(record, expected_version);
    const { state } = await this.history.find(call.db, id, { version });
    // What is hidden from the caller stays as it is.
    const seen = model.dimensions.filter(({ column }) => column in record.seen);
    const edit = { record, changes: differing(record.seen, cellsIn(state, seen)), archived: false };
    if (changesAnything(edit)) {
      refuseProblems(await this.edits.vet(call, model, [edit]), () => `Version ${version}`);
      await this.edits.apply(call, model, [edit]);
    }
    return resultOf(model, edit);
  }
}
