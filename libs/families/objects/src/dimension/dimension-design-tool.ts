import { DesignTool } from '../object/design-tool.js';
import type { ObjectDetails } from '../object/object.shapes.js';
import type { DimensionFields } from './dimension.shapes.js';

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
