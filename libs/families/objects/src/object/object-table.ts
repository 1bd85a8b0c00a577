import type { Subject } from '@remit/database';
import { namesIn } from '@remit/kernel';
import type { GovernedObject } from '@remit/pipeline';
import { Dimension, type Field } from '../dimension/dimension.js';
import type { ObjectDefinition } from './object.entity.js';
import { BUILT_IN, byName, CREATED_BY, type Cells } from './source.js';

/** The whole of an object, whoever calls. Nothing in it may be shown to a caller who does not design objects. */
export class ObjectTable implements GovernedObject {
  readonly id: string;
  readonly name: string;
  readonly sql: string;
  readonly subject: Subject;
  /** Every column of the table, also those of removed dimensions. */
  readonly columns: readonly Dimension[];
  readonly dimensions: readonly Dimension[];
  readonly fields: ReadonlyMap<string, Field>;
  /** Whether some group's rows depend on who created them. */
  readonly ruledByCreator: boolean;

  constructor(readonly definition: ObjectDefinition) {
    ({ id: this.id, name: this.name } = definition);
    // A prepared statement cannot outlive a change of type, so each shape has statements of its own.
    this.sql = `records.o_${this.id.replaceAll('-', '')} /* shape ${definition.shape} */`;
    const stewards = definition.stewards ?? undefined;
    this.subject = { kind: 'record', object: { id: this.id, name: this.name }, stewards };
    this.columns = definition.dimensions.map((stored) => new Dimension(stored));
    this.dimensions = this.columns.filter(({ stored }) => !stored.removed);
    this.fields = byName([...BUILT_IN, ...this.dimensions]);
    this.ruledByCreator = definition.permits.some(({ rows = {} }) => namesIn(rows).includes(CREATED_BY.column));
  }

  /** A row as history keeps it. */
  stateOf(row: Cells): Cells {
    const state: Cells = {};
    for (const { column } of this.columns) if ((row[column] ?? null) !== null) state[column] = row[column];
    return state;
  }
}
