import {
  Doc,
  FILTER_DOC,
  IsId,
  IsListOf,
  IsMap,
  IsName,
  LargeSearch,
  PageOf,
  Refusal,
  Tool,
  type JsonObject,
} from '@remit/kernel';
import type { Call, Handler } from '@remit/pipeline';
import { ArrayMaxSize, IsBoolean, IsOptional, IsString } from 'class-validator';
import { Objects } from '../object/objects.js';
import { pageOfRecords } from './record-pages.js';
import { RecordValues } from './record.shapes.js';

class SearchRecords extends LargeSearch {
  @Doc('The name of an object or a view.') @IsName() readonly object!: string;
  @Doc(FILTER_DOC) @IsOptional() @IsMap() readonly where?: JsonObject;

  @Doc('Dimensions to sort by; "-amount" sorts downwards. Default: oldest first.')
  @IsOptional()
  @IsListOf({ type: 'string' })
  @ArrayMaxSize(10)
  readonly sort?: readonly string[];

  @Doc('The dimensions to return. Default: all.')
  @IsOptional()
  @IsListOf({ type: 'string' })
  @ArrayMaxSize(300)
  readonly fields?: readonly string[];

  @Doc("A page's next_cursor, in place of page. It stays fast however deep it goes.")
  @IsOptional()
  @IsString()
  readonly cursor?: string;

  @Doc('Search the archived records instead.') @IsOptional() @IsBoolean() readonly archived?: boolean;
  @Doc('Only records that the call with this correlation id wrote.') @IsOptional() @IsId() readonly written_by?: string;
}

class RecordPage extends PageOf(RecordValues) {
  @Doc('Pass it as cursor for the records that follow. Absent on the last page.')
  @IsOptional()
  @IsString()
  readonly next_cursor?: string;
}

@Tool({
  name: 'record_search',
  summary: 'Filter, search, sort and page through the records of an object or a view.',
  effect: 'read',
  level: 'allow',
  permission: 'records:read',
  input: SearchRecords,
  output: RecordPage,
  whenCut: 'Search again with a smaller per_page, or with fewer fields.',
  refuses: ['not_found'],
  example: { object: 'invoice', where: { status: { eq: 'open' } }, sort: ['-amount'] },
})
export class SearchRecordsTool implements Handler<SearchRecords, RecordPage> {
  constructor(private readonly objects: Objects) {}

  async run(search: SearchRecords, call: Call): Promise<RecordPage> {
    const { cursor, fields } = search;
    if (cursor !== undefined && search.page > 1) throw new Refusal('invalid', 'Pass cursor or page, not both.');
    const model = await this.objects.read(call, search.object);
    const shown =
      fields?.filter((name) => name !== 'id').map((name) => model.dimension(name, 'fields')) ?? model.dimensions;
    return pageOfRecords(call, model, search, shown);
  }
}
