import { Doc, exampleId, IsMap, Tool, type JsonObject } from '@remit/kernel';
import type { Call, Handler } from '@remit/pipeline';
import { IsInt, IsOptional } from 'class-validator';
import { Objects } from '../object/objects.js';
import { RecordWrites } from './record-writes.js';
import { RecordRef, RecordValues } from './record.shapes.js';

class UpdateRecord extends RecordRef {
  @Doc('The values to change, by dimension. Null empties one.') @IsMap() readonly values!: JsonObject;

  @Doc('Refuse with stale unless the record is still at this version.')
  @IsOptional()
  @IsInt()
  readonly expected_version?: number;
}

@Tool({
  name: 'record_update',
  summary: "Change some of a record's values. The old ones stay as an earlier version.",
  effect: 'execute',
  level: 'allow',
  permission: 'records:write',
  idempotent: true,
  input: UpdateRecord,
  output: RecordValues,
  whenCut: 'The record was stored whole.',
  refuses: ['not_found', 'taken', 'stale'],
  example: { object: 'invoice', id: exampleId('record'), values: { status: 'paid' } },
})
export class UpdateRecordTool implements Handler<UpdateRecord, RecordValues> {
  constructor(
    private readonly objects: Objects,
    private readonly writes: RecordWrites,
  ) {}

  async run({ object, id, values, expected_version }: UpdateRecord, call: Call): Promise<RecordValues> {
    return this.writes.update(call, await this.objects.open(call, object), id, values, expected_version);
  }
}
