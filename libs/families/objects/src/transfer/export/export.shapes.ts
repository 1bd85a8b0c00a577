import { Doc, FILTER_DOC, IsListOf, IsMap, IsName, IsOneOf, IsTime, type JsonObject } from '@remit/kernel';
import { ArrayMaxSize, IsInt, IsOptional, IsString, MaxLength } from 'class-validator';

export const FORMATS = ['csv', 'tsv', 'xlsx', 'jsonl'] as const;
export type Format = (typeof FORMATS)[number];

export class ExportRecords {
  @Doc('The object or view.') @IsName() readonly object!: string;
  @Doc("The file's format.") @IsOneOf(FORMATS) readonly format!: Format;
  @Doc(FILTER_DOC) @IsOptional() @IsMap() readonly where?: JsonObject;

  @Doc('Words that must all occur in the columns.') @IsOptional() @IsString() @MaxLength(500) readonly keyword?: string;

  @Doc('The columns; a path such as "customer.name" follows a reference. Default: id and every dimension.')
  @IsOptional()
  @IsListOf({ type: 'string' })
  @ArrayMaxSize(300)
  readonly fields?: readonly string[];
}

export class ExportLink {
  @Doc('Whoever has this link can download the file, with no token, until it expires.')
  @IsString()
  readonly url!: string;
  @Doc('When it stops working.') @IsTime() readonly expires_at!: string;
  @Doc("The file's name.") @IsString() readonly file_name!: string;
  @Doc('How many records match now.') @IsInt() readonly count!: number;
}
