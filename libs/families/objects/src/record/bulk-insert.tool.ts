import { Doc, IsListOf, LIMITS, Tool, type JsonObject } from '@remit/kernel';
import type { Call, Handler } from '@remit/pipeline';
import { ArrayMaxSize } from 'class-validator';
import { ObjectRef } from '../object/object.shapes.js';
import { Objects } from '../object/objects.js';
import { RecordWrites } from './record-writes.js';
import { RecordOutcomes } from './record.shapes.js';

class BulkInsert extends ObjectRef {
  @Doc("Each record's values by dimension.")
  @IsListOf({ type: 'object', additionalProperties: true })
  @ArrayMaxSize(LIMITS.recordsPerCall)
  readonly rows!: readonly JsonObject[];
}

@Tool({
  name: 'record_bulk_insert',
  summary: 'Create up to 10,000 records at once, all or none.',
  effect: 'execute',
  level: 'allow',
  permission: 'records:write',
  additive: true,
  input: BulkInsert,
  output: RecordOutcomes,
  whenCut: "record_search with written_by set to this call's correlation_id pages through its records, in order.",
  refuses: ['not_found', 'taken'],
  example: {
    object: 'invoice',
    rows: [
      { number: 'INV-200', amount: '80.00' },
      { number: 'INV-201', amount: '19.99', status: 'paid' },
    ],
  },
})
export class BulkInsertTool implements Handler<BulkInsert, RecordOutcomes> {
  constructor(
    private readonly objects: Objects,
    private readonly writes: RecordWrites,
  ) {}

  async run({ object, rows }: BulkInsert, call: Call): Promise<RecordOutcomes> {
    const records = await this.writes.insert(
      call,
      await this.objects.open(call, object),
      rows,
      (row) => `rows[${row}]`,
    );
    return { count: records.length, outcomes: records.map(({ id, version }) => ({ id, version, outcome: 'created' })) };
  }
}
