import { Params } from '@remit/database';
import { Doc, exampleId, IsListOf, IsMap, IsTime, Refusal, Tool } from '@remit/kernel';
import type { Call, Handler } from '@remit/pipeline';
import { ArrayMaxSize, IsOptional } from 'class-validator';
import type { Field } from '../dimension/dimension.js';
import { Objects } from '../object/objects.js';
import type { Row, Source } from '../object/source.js';
import { noRecord } from './record-writes.js';
import { RecordRef, RecordValues } from './record.shapes.js';

class ShowRecord extends RecordRef {
  @Doc('References whose records to include.')
  @IsOptional()
  @IsListOf({ type: 'string' })
  @ArrayMaxSize(50)
  readonly expand?: readonly string[];
}

class RecordDetails extends RecordValues {
  @Doc('When it was created.') @IsTime() readonly created_at!: string;
  @Doc('When it last changed.') @IsTime() readonly updated_at!: string;

  @Doc('The expanded records by dimension; null where the reference is empty or its record archived.')
  @IsOptional()
  @IsMap()
  readonly references?: Readonly<Record<string, RecordValues | null>>;
}

type TimedRow = Row & Pick<RecordDetails, 'created_at' | 'updated_at'>;

function fetchRow({ db }: Call, source: Source, id: unknown): Promise<TimedRow | undefined> {
  const params = new Params();
  return db.first(
    `SELECT ${source.select()}, created_at, updated_at FROM ${source.rows(params)} found WHERE id = ${params.add(id)}`,
    params.values,
  );
}

@Tool({
  name: 'record_show',
  summary: 'Get one record, and optionally the records that it refers to.',
  effect: 'read',
  level: 'allow',
  permission: 'records:read',
  input: ShowRecord,
  output: RecordDetails,
  whenCut: 'record_search with fields gets fewer dimensions, with more room for each.',
  refuses: ['not_found'],
  example: { object: 'invoice', id: exampleId('record') },
})
export class ShowRecordTool implements Handler<ShowRecord, RecordDetails> {
  constructor(private readonly objects: Objects) {}

  async run({ object, id, expand }: ShowRecord, call: Call): Promise<RecordDetails> {
    const model = await this.objects.read(call, object);
    const wanted = expand?.map((name) => model.dimension(name, 'expand'));
    const plain = wanted?.find(({ type }) => type !== 'reference');
    if (plain) throw new Refusal('invalid', `expand names ${plain.name}, which is not a reference.`);

    const row = await fetchRow(call, model, id);
    if (!row) throw new Refusal('not_found', noRecord(model, id));
    const expanded = wanted?.map(
      async (reference) => [reference.name, await this.follow(call, reference, row)] as const,
    );
    const references = expanded && Object.fromEntries(await Promise.all(expanded));
    call.returned(1);
    const { version, created_at, updated_at } = row;
    return { id, version, values: model.valuesOf(row), created_at, updated_at, references };
  }

  private async follow(call: Call, { column, targetId }: Field, from: Row): Promise<RecordValues | null> {
    const target = (await this.objects.reach(call)).target(targetId);
    const row = target && (await fetchRow(call, target, from[column]));
    return row ? { id: row.id, version: row.version, values: target.valuesOf(row) } : null;
  }
}
