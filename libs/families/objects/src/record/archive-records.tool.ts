import { Doc, exampleId, IsListOf, LIMITS, Tool } from '@remit/kernel';
import type { Call, Handler } from '@remit/pipeline';
import { ArrayMaxSize } from 'class-validator';
import { ObjectRef } from '../object/object.shapes.js';
import { Objects } from '../object/objects.js';
import { RecordWrites } from './record-writes.js';
import { RecordOutcomes } from './record.shapes.js';

class ArchiveRecords extends ObjectRef {
  @Doc("The records' ids.")
  @IsListOf({ type: 'string', format: 'uuid' })
  @ArrayMaxSize(LIMITS.recordsPerCall)
  readonly ids!: readonly string[];
}

@Tool({
  name: 'record_archive',
  summary: 'Hide records, all or none. Nothing is deleted: their history stays.',
  effect: 'execute',
  level: 'ask',
  permission: 'records:write',
  idempotent: true,
  input: ArchiveRecords,
  output: RecordOutcomes,
  whenCut: "record_search with archived, and written_by set to this call's correlation_id, pages through its records.",
  refuses: ['not_found'],
  example: { object: 'invoice', ids: [exampleId('record')] },
})
export class ArchiveRecordsTool implements Handler<ArchiveRecords, RecordOutcomes> {
  constructor(
    private readonly objects: Objects,
    private readonly writes: RecordWrites,
  ) {}

  async run({ object, ids }: ArchiveRecords, call: Call): Promise<RecordOutcomes> {
    const outcomes = await this.writes.archive(call, await this.objects.open(call, object), ids);
    return { count: outcomes.filter(({ outcome }) => outcome === 'archived').length, outcomes };
  }
}
