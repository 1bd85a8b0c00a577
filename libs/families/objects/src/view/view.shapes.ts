import {
  Doc,
  FILTER_DOC,
  IsListOf,
  IsMap,
  IsName,
  IsOneOf,
  IsShape,
  LIMITS,
  OrNull,
  type JsonObject,
} from '@remit/kernel';
import { ArrayMaxSize, IsInt, IsOptional, IsString, MaxLength } from 'class-validator';
import { DimensionFields } from '../dimension/dimension.shapes.js';

export const FUNCTIONS = ['count', 'count_distinct', 'sum', 'avg', 'min', 'max'] as const;

export class Aggregate {
  @Doc('What to compute. Sums and averages are exact decimals, as strings.')
  @IsOneOf(FUNCTIONS)
  readonly function!: (typeof FUNCTIONS)[number];

  @Doc('What to compute it of. Without one, count counts records.')
  @IsOptional()
  @IsString()
  @MaxLength(1000)
  readonly dimension?: string;

  @Doc('Its name in the result. Default: such as sum_amount, or count.')
  @IsOptional()
  @IsName()
  readonly name?: string;
}

export class Grouping {
  @Doc(`${FILTER_DOC} A path such as "customer.country" follows a reference.`)
  @IsOptional()
  @IsMap()
  readonly where?: JsonObject;

  @Doc('Dimensions or paths to group by. "due:month" groups dates by day, week, month, quarter or year, in UTC.')
  @IsOptional()
  @IsListOf({ type: 'string', maxLength: 1000 })
  @ArrayMaxSize(10)
  readonly group_by?: readonly string[];

  @Doc('What to compute for each group. Default: the count.')
  @IsOptional()
  @IsListOf(Aggregate)
  @ArrayMaxSize(50)
  readonly aggregates?: readonly Aggregate[];
}

export class Query extends Grouping {
  @Doc('For a view with a row for each record: its dimensions or paths, such as "customer.name". Default: all.')
  @IsOptional()
  @IsListOf({ type: 'string', maxLength: 1000 })
  @ArrayMaxSize(LIMITS.dimensionsPerObject)
  readonly dimensions?: readonly string[];
}

export class ViewFields extends Query {
  @Doc('What its rows stand for.') @IsOptional() @IsString() @MaxLength(1000) readonly description?: string;
}

export class ViewDetails {
  @Doc('Its name, which the record tools take as object.') @IsString() readonly name!: string;
  @Doc('The object that it starts from.') @IsString() readonly object!: string;
  @Doc('What its rows stand for.') @IsString() @OrNull() readonly description!: string | null;
  @Doc('The version of its definition.') @IsInt() readonly version!: number;
  @Doc('Its columns.') @IsListOf(DimensionFields) readonly dimensions!: readonly DimensionFields[];
  @Doc('Its query. Shown to builders and above.') @IsOptional() @IsShape(Query) readonly query?: Query;
}
