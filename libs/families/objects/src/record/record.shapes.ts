import { Doc, IsId, IsListOf, IsMap, IsOneOf, type JsonObject } from '@remit/kernel';
import { IsInt } from 'class-validator';
import { ObjectRef } from '../object/object.shapes.js';

export class RecordRef extends ObjectRef {
  @Doc("The record's id.") @IsId() readonly id!: string;
}

class RecordHead {
  @Doc("The record's id.") @IsId() readonly id!: string;
  @Doc('Its version, from 1.') @IsInt() readonly version!: number;
}

export class RecordValues extends RecordHead {
  @Doc('Its values by dimension. Decimals, and integers past 2^53, are strings.') @IsMap() readonly values!: JsonObject;
}

export class RecordOutcome extends RecordHead {
  @Doc('What happened to it.')
  @IsOneOf(['created', 'updated', 'archived', 'unchanged'])
  readonly outcome!: 'created' | 'updated' | 'archived' | 'unchanged';
}

export class RecordOutcomes {
  @Doc('How many records were written.') @IsInt() readonly count!: number;
  @Doc('One for each record, in the order given.')
  @IsListOf(RecordOutcome)
  readonly outcomes!: readonly RecordOutcome[];
}
