import { busy, filterSql, keywordSql, type Params } from '@remit/database';
import { parseFilter, type JsonObject } from '@remit/kernel';
import { DatabaseError } from 'pg';
import type { Source } from '../object/source.js';

export interface Narrowing {
  readonly where?: JsonObject;
  readonly keyword?: string;
  readonly written_by?: string;
}

/** The conditions on a source's rows that a caller asked for. */
export function conditionsOf(source: Source, { where, keyword, written_by }: Narrowing, params: Params): string[] {
  const texts = source.dimensions.filter(({ sqlType }) => sqlType === 'text').map(({ column }) => column);
  return [
    ...(where ? [filterSql(parseFilter(where, source.fields), params)] : []),
    ...(written_by ? [`id IN (SELECT id FROM version WHERE correlation_id = ${params.add(written_by)})`] : []),
    ...keywordSql(keyword, texts, params),
  ];
}

/** A query that waited behind a change of type finds no operator for its values. A retry knows the new type. */
export function explainReshaping(error: unknown): never {
  throw error instanceof DatabaseError && error.code === '42883' ? busy() : error;
}
