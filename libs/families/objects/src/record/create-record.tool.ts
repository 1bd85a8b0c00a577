import { Doc, IsMap, Tool, type JsonObject } from '@remit/kernel';
import type { Call, Handler } from '@remit/pipeline';
import { ObjectRef } from '../object/object.shapes.js';
import { Objects } from '../object/objects.js';
import { RecordWrites } from './record-writes.js';
import { RecordValues } from './record.shapes.js';

class CreateRecord extends ObjectRef {
  @Doc('Values by dimension. Send decimals as strings, dates as ISO 8601, references as ids.')
  @IsMap()
  readonly values!: JsonObject;
}

@Tool({
  name: 'record_create',
  summary: 'Create one record in an object.',
  effect: 'execute',
  level: 'allow',
  permission: 'records:write',
  additive: true,
  input: CreateRecord,
  output: RecordValues,
  whenCut: 'The record was stored whole.',
  refuses: ['not_found', 'taken'],
  example: { object: 'invoice', values: { number: 'INV-100', amount: '1250.00', status: 'open' } },
})
export class CreateRecordTool implements Handler<CreateRecord, RecordValues> {
  constructor(
    private readonly objects: Objects,
    private readonly writes: RecordWrites,
  ) {}

  async run({ object, values }: CreateRecord, call: Call): Promise<RecordValues> {
    const [record] = await this.writes.insert(call, await this.objects.open(call, object), [values], () => 'values');
    if (!record) throw new Error('An insert returned no record.');
    return record;
  }
}
