import { Doc, IsId, IsListOf, IsMap, IsName, IsOneOf } from '@remit/kernel';
import { IsBoolean, IsInt, IsOptional, IsString, Max, MaxLength, Min, MinLength } from 'class-validator';
import { DIMENSION_TYPES, type DimensionType } from '../../dimension/dimension-types.js';
import { DATE_ORDERS, type DateOrder } from './moments.js';
import { SEPARATORS, type Separator } from './numbers.js';

const PLAIN_TYPES = DIMENSION_TYPES.filter((type) => type !== 'choice' && type !== 'reference');

export class ImportRecords {
  @Doc('The object. If there is none of this name, it is created from the columns.') @IsName() readonly object!: string;

  @Doc("The file's name. Its ending gives the format: csv, tsv, txt, xlsx, jsonl or ndjson.")
  @IsString()
  @MaxLength(255)
  readonly file_name!: string;

  @Doc("The file's bytes in base64.") @IsOptional() @IsString() readonly content_base64?: string;

  @Doc('Instead, for a file of up to 128 MB: the id that POST /api/v1/uploads gave for its bytes.')
  @IsOptional()
  @IsId()
  readonly upload?: string;

  @Doc('A unique dimension. A row whose value a record has already updates that record.')
  @IsOptional()
  @IsName()
  readonly key?: string;

  @Doc('Dimensions by header, or by position such as "#3", where the names differ. "" leaves a column out.')
  @IsOptional()
  @IsMap({ type: 'string' })
  readonly columns?: Readonly<Record<string, string>>;

  @Doc('For a new object: types by dimension, where the inferred ones are wrong.')
  @IsOptional()
  @IsMap({ type: 'string', enum: PLAIN_TYPES })
  readonly types?: Readonly<Record<string, DimensionType>>;

  @Doc('How to read a date such as 01/02/2027.') @IsOptional() @IsOneOf(DATE_ORDERS) readonly date_order?: DateOrder;

  @Doc('How to read a number such as 1.234.') @IsOptional() @IsOneOf(SEPARATORS) readonly decimal_separator?: Separator;

  @Doc('The zone of times that name none, such as Europe/Berlin.') @IsOptional() @IsName() readonly time_zone?: string;

  @Doc('The earliest year that two digits can stand for, such as 1950.')
  @IsOptional()
  @IsInt()
  @Min(1000)
  @Max(9900)
  readonly first_year?: number;

  @Doc('The row with the column names, from 1.') @IsOptional() @IsInt() @Min(1) readonly header_row?: number;
  @Doc('The first row to import, such as the one after a row of units.')
  @IsOptional()
  @IsInt()
  @Min(1)
  readonly first_row?: number;
  @Doc('The last row to import.') @IsOptional() @IsInt() @Min(1) readonly last_row?: number;
  @Doc('The sheet, in a workbook with several.') @IsOptional() @IsName() readonly sheet?: string;

  @Doc('The character between cells.')
  @IsOptional()
  @IsString()
  @MinLength(1)
  @MaxLength(1)
  readonly delimiter?: string;

  @Doc("The text's encoding, such as windows-1252. Default: utf-8.") @IsOptional() @IsName() readonly encoding?: string;
}

export class ImportedColumn {
  @Doc('Its header in the file.') @IsString() readonly header!: string;
  @Doc('The dimension that it fills.') @IsString() readonly dimension!: string;
  @Doc("That dimension's type.") @IsOneOf(DIMENSION_TYPES) readonly type!: DimensionType;
}

export class Imported {
  @Doc('The object.') @IsString() readonly object!: string;
  @Doc('Whether the import made it.') @IsBoolean() readonly new_object!: boolean;
  @Doc('The columns that were read.') @IsListOf(ImportedColumn) readonly columns!: readonly ImportedColumn[];
  @Doc('Rows in the file.') @IsInt() readonly rows!: number;
  @Doc('Records created.') @IsInt() readonly created!: number;
  @Doc('Records changed.') @IsInt() readonly updated!: number;
  @Doc('Records that already had these values.') @IsInt() readonly unchanged!: number;
  @Doc('What was left out or assumed.') @IsListOf({ type: 'string' }) readonly notes!: readonly string[];
}
