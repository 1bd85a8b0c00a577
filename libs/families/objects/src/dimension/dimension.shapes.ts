import { Doc, IsListOf, IsName, IsOneOf } from '@remit/kernel';
import { ArrayMaxSize, IsBoolean, IsOptional, IsString, MaxLength } from 'class-validator';
import { DIMENSION_TYPES, type DimensionType } from './dimension-types.js';

export class DimensionFields {
  @Doc('Its name: a letter, then letters, digits, spaces, _ or -.') @IsName() readonly name!: string;
  @Doc('Its type.') @IsOneOf(DIMENSION_TYPES) readonly type!: DimensionType;
  @Doc('What it means, for people and agents.')
  @IsOptional()
  @IsString()
  @MaxLength(1000)
  readonly description?: string;
  @Doc('Every record must have a value.') @IsOptional() @IsBoolean() readonly required?: boolean;
  @Doc('No two records may share a value.') @IsOptional() @IsBoolean() readonly unique?: boolean;
  @Doc('Makes filtering and sorting by it fast.') @IsOptional() @IsBoolean() readonly indexed?: boolean;

  @Doc('For a choice: the values to choose from.')
  @IsOptional()
  @IsListOf({ type: 'string', minLength: 1, maxLength: 200 })
  @ArrayMaxSize(1000)
  readonly options?: readonly string[];

  @Doc('For a reference: the object whose records it points to.') @IsOptional() @IsName() readonly target?: string;
}
