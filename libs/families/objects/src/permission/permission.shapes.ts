import { Doc, IsListOf, IsMap, IsName, LIMITS, type JsonObject } from '@remit/kernel';
import { ArrayMaxSize, IsBoolean, IsOptional } from 'class-validator';
import { OPERATIONS, type Operation } from './permit.js';

const IsOperations = (): PropertyDecorator => IsListOf({ type: 'string', enum: [...OPERATIONS] });

export class GroupPermissions {
  @Doc("The group's name.") @IsName() readonly group!: string;

  @Doc('What its members may do. Any write needs read too. None shuts the group out.')
  @IsOperations()
  readonly operations!: readonly Operation[];

  @Doc(
    'A filter for the rows that they reach, in which "$caller.email" and "$caller.id" stand for the caller. Default: all.',
  )
  @IsOptional()
  @IsMap()
  readonly rows?: JsonObject;

  @Doc('Dimensions that do not exist for them.')
  @IsOptional()
  @IsListOf({ type: 'string' })
  @ArrayMaxSize(LIMITS.dimensionsPerObject)
  readonly hidden?: readonly string[];

  @Doc('Dimensions that they see and cannot set.')
  @IsOptional()
  @IsListOf({ type: 'string' })
  @ArrayMaxSize(LIMITS.dimensionsPerObject)
  readonly read_only?: readonly string[];
}

export class OwnAccess {
  @Doc('What you may do with some or all of its records.') @IsOperations() readonly operations!: readonly Operation[];
  @Doc('The dimensions that you can never set.') @IsListOf({ type: 'string' }) readonly read_only!: readonly string[];
  @Doc('Whether you may change its definition.') @IsBoolean() readonly design!: boolean;
}
