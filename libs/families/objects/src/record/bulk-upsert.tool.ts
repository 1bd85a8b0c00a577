import { Doc, IsListOf, IsName, LIMITS, Tool, type JsonObject } from '@remit/kernel';
import type { Call, Handler } from '@remit/pipeline';
import { ArrayMaxSize } from 'class-validator';
import { ObjectRef } from '../object/object.shapes.js';
import { Objects } from '../object/objects.js';
import { RecordWrites } from './record-writes.js';
import { RecordOutcomes } from './record.shapes.js';

class BulkUpsert extends ObjectRef {
  @Doc('The unique dimension by which rows find their records, or id.') @IsName() readonly key!: string;

  @Doc("Each record's values by dimension. In an existing record, a dimension that is left out stays as it is.")
  @IsListOf({ type: 'object', additionalProperties: true })
  @ArrayMaxSize(LIMITS.recordsPerCall)
  readonly rows!: readonly JsonObject[];
}

@Tool({
  name: 'record_bulk_upsert',
  summary: 'Create or update up to 10,000 records by a unique dimension, all or none. Unchanged ones get no version.',
  effect: 'execute',
  level: 'allow',
  permission: 'records:write',
  idempotent: true,
  input: BulkUpsert,
  output: RecordOutcomes,
  whenCut: "record_search with written_by set to this call's correlation_id pages through the records that it wrote.",
  refuses: ['not_found', 'taken'],
  example: {
    object: 'invoice',
    key: 'number',
    rows: [
      { number: 'INV-1', status: 'paid' },
      { number: 'INV-300', amount: '42.00' },
    ],
  },
})
export class BulkUpsertTool implements Handler<BulkUpsert, RecordOutcomes> {
  constructor(
    private readonly objects: Objects,
    private readonly writes: RecordWrites,
  ) {}

  async run({ object, key, rows }: BulkUpsert, call: Call): Promise<RecordOutcomes> {
    const model = await this.objects.open(call, object);
    const outcomes = await this.writes.upsert(call, model, key, rows, (row) => `rows[${row}]`);
    return { count: outcomes.filter(({ outcome }) => outcome !== 'unchanged').length, outcomes };
  }
}
