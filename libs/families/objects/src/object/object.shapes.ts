import { Doc, IsListOf, IsName, OrNull } from '@remit/kernel';
import { IsInt, IsString } from 'class-validator';
import type { StoredDimension } from '../dimension/dimension.js';
import { DimensionFields } from '../dimension/dimension.shapes.js';
import type { ObjectDefinition } from './object.entity.js';

export class ObjectRef {
  @Doc("The object's name.") @IsName() readonly object!: string;
}

export class ObjectHead {
  @Doc('Its name.') @IsString() readonly name!: string;
  @Doc('What its records stand for.') @IsString() @OrNull() readonly description!: string | null;
  @Doc('The version of its definition.') @IsInt() readonly version!: number;
}

class Relation {
  @Doc('The object that holds the reference.') @IsString() readonly object!: string;
  @Doc('The reference.') @IsString() readonly dimension!: string;
  @Doc('The object that it points to.') @IsString() readonly target!: string;
}

export class ObjectDetails extends ObjectHead {
  @Doc('Its columns.') @IsListOf(DimensionFields) readonly dimensions!: readonly DimensionFields[];
  @Doc('The references from it and to it.') @IsListOf(Relation) readonly relations!: readonly Relation[];
}

type Definitions = readonly ObjectDefinition[];

export function fieldsOf(stored: StoredDimension, all: Definitions): DimensionFields {
  const { name, type, description, required, unique, indexed, options, targetId } = stored;
  const target = targetId && all.find(({ id }) => id === targetId)?.name;
  return { name, type, description, required, unique, indexed, options, target };
}

/** @param all The objects that the caller may know of, this one among them. */
export function detailsOf(
  { id, name, description, version, dimensions }: ObjectDefinition,
  all: Definitions,
): ObjectDetails {
  const relations = all.flatMap((holder) =>
    holder.dimensions
      .filter(({ targetId }) => targetId !== undefined && (holder.id === id || targetId === id))
      .flatMap((reference) => {
        const { target } = fieldsOf(reference, all);
        return target === undefined ? [] : { object: holder.name, dimension: reference.name, target };
      }),
  );
  return { name, description, version, dimensions: dimensions.map((stored) => fieldsOf(stored, all)), relations };
}
