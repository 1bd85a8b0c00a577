import { didYouMean, Doc, IsName, quote, Refusal } from '@remit/kernel';
import { DesignTool } from '../object/design-tool.js';
import type { ObjectTable } from '../object/object-table.js';
import { ObjectRef, type ObjectDetails } from '../object/object.shapes.js';
import type { Dimension, StoredDimension } from './dimension.js';
import type { DimensionFields } from './dimension.shapes.js';

export class DimensionRef extends ObjectRef {
  @Doc("The dimension's name.") @IsName() readonly name!: string;
}

export function dimensionOf({ name: object, dimensions }: ObjectTable, name: string): Dimension {
  const found = dimensions.find((dimension) => dimension.name === name.normalize());
  if (found) return found;
  const known = dimensions.map((dimension) => dimension.name);
  throw new Refusal('not_found', `${object} has no dimension ${quote(name)}.${didYouMean(name, known)}`);
}

export const replacing = ({ definition }: ObjectTable, next: StoredDimension): StoredDimension[] =>
  definition.dimensions.map((stored) => (stored.id === next.id ? next : stored));

interface Naming {
  readonly name: string;
  readonly rename?: string;
}

/** A tool that changes one dimension, and returns it. */
export abstract class DimensionDesignTool<Input extends Naming> extends DesignTool<Input, DimensionFields> {
  protected result({ dimensions }: ObjectDetails, { name, rename = name }: Input): DimensionFields {
    const dimension = dimensions.find((other) => other.name === rename.normalize());
    if (!dimension) throw new Error(`The dimension ${rename} is not in its object.`);
    return dimension;
  }
}
