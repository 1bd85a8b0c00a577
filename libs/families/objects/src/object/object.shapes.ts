import { Doc, IsListOf, IsName, IsShape, OrNull } from '@remit/kernel';
import { IsInt, IsOptional, IsString } from 'class-validator';
import { DimensionFields } from '../dimension/dimension.shapes.js';
import { GroupPermissions, OwnAccess } from '../permission/permission.shapes.js';
import { ViewDetails } from '../view/view.shapes.js';

export class ObjectRef {
  @Doc("The object's name.") @IsName() readonly object!: string;
}

export class ObjectHead {
  @Doc('Its name.') @IsString() readonly name!: string;
  @Doc('What people call it, if not by its name.') @IsString() @OrNull() readonly label!: string | null;
  @Doc('What its records stand for.') @IsString() @OrNull() readonly description!: string | null;
  @Doc('The version of its definition.') @IsInt() readonly version!: number;
}

export class Relation {
  @Doc('The object that holds the reference.') @IsString() readonly object!: string;
  @Doc('The reference.') @IsString() readonly dimension!: string;
  @Doc('The object that it points to.') @IsString() readonly target!: string;
}

export class ObjectDetails extends ObjectHead {
  @Doc('Its columns.') @IsListOf(DimensionFields) readonly dimensions!: readonly DimensionFields[];
  @Doc('The references from it and to it.') @IsListOf(Relation) readonly relations!: readonly Relation[];
  @Doc('The views that start from it.') @IsListOf(ViewDetails) readonly views!: readonly ViewDetails[];
  @Doc('What you may do with it.') @IsShape(OwnAccess) readonly access!: OwnAccess;

  @Doc('What each group may do with it. Shown to builders and above.')
  @IsOptional()
  @IsListOf(GroupPermissions)
  readonly permissions?: readonly GroupPermissions[];

  @Doc('The group that approves every change, through proposal_create.')
  @IsString()
  @OrNull()
  readonly stewards!: string | null;
}
