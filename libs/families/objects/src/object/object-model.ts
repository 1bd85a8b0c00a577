import { anyOf, type Params } from '@remit/database';
import { clip, fingerprint, Refusal } from '@remit/kernel';
import { Dimension } from '../dimension/dimension.js';
import type { Operation, Permit } from '../permission/permit.js';
import type { ObjectTable } from './object-table.js';
import { BUILT_IN, Source, type Cells, type Standing } from './source.js';

const STANDINGS: Record<Standing, string> = { live: 'NOT archived', archived: 'archived', any: 'true' };

const BUILT_IN_COLUMNS = BUILT_IN.map(({ column }) => column).join(', ');

const seenInEveryRow = (dimension: Dimension, permits: readonly Permit[]): boolean =>
  permits.every((permit) => permit.sees(dimension)) || permits.some((permit) => !permit.rule && permit.sees(dimension));

/** A dimension that the caller sees in only some rows reads as empty in the others, so it is never required. */
function dimensionsFor(table: ObjectTable, permits: readonly Permit[]): Dimension[] {
  return table.dimensions
    .filter((dimension) => permits.some((permit) => permit.sees(dimension)))
    .map((dimension) =>
      seenInEveryRow(dimension, permits) ? dimension : new Dimension({ ...dimension.stored, required: false }),
    );
}

/** An object as one caller may know it. They see a value if one of their permits covers both its row and its dimension. */
export class ObjectModel extends Source<Dimension> {
  readonly id: string;
  readonly limits: string | undefined;
  /** The dimension by which people know a record. */
  readonly title: Dimension | undefined;
  private readonly masked: readonly Dimension[];
  private readonly plain: string;

  /** @param whole For the code that writes records and definitions. Reads go through `rows`. */
  constructor(
    readonly whole: ObjectTable,
    readonly permits: readonly Permit[],
  ) {
    super(whole.name, dimensionsFor(whole, permits));
    this.id = whole.id;
    this.masked = this.dimensions.filter((dimension) => !seenInEveryRow(dimension, permits));
    const plain = this.dimensions.filter((dimension) => !this.masked.includes(dimension));
    this.plain = [BUILT_IN_COLUMNS, ...plain.map(({ column }) => column)].join(', ');
    const readsAll = permits.some(({ rule, stored }) => !rule && stored.hidden.length === 0);
    this.limits = readsAll ? undefined : fingerprint(permits.map(({ stored }) => [stored.rows, stored.hidden]));
    const texts = this.dimensions.filter(({ type }) => type === 'text' || type === 'email');
    this.title = texts.find(({ stored }) => stored.unique) ?? texts[0];
  }

  rows(params: Params, standing: Standing = 'live'): string {
    const masks = this.masked.map((dimension) => {
      const seeing = this.permits.filter((permit) => permit.sees(dimension));
      return `, CASE WHEN ${this.covered(params, seeing)} THEN ${dimension.column} END AS ${dimension.column}`;
    });
    return `(SELECT ${this.plain}${masks.join('')} FROM ${this.whole.sql}
      WHERE ${STANDINGS[standing]} AND ${this.covered(params)})`;
  }

  /** The condition under which one of these permits covers a row of the table. */
  covered(params: Params, permits = this.permits): string {
    return permits.some(({ rule }) => !rule) ? 'true' : anyOf(permits.map((permit) => permit.covers(params)));
  }

  /** An expression that says of each permit whether it covers a row of the table. `permitsAt` reads its result. */
  coverage(params: Params): string {
    return `ARRAY[${this.permits.map((permit) => `(${permit.covers(params)}) IS TRUE`).join(', ')}]`;
  }

  permitsAt(coverage: readonly boolean[]): Permit[] {
    return this.permits.filter((_, index) => coverage[index]);
  }

  /** What the caller sees of a whole row that these permits cover. */
  seen(cells: Cells, permits: readonly Permit[]): Cells {
    if (this.limits === undefined) return cells;
    const open = this.dimensions.filter((dimension) => permits.some((permit) => permit.sees(dimension)));
    return Object.fromEntries(open.map(({ column }) => [column, cells[column]]));
  }

  may(operation: Operation): boolean {
    return this.permits.some((permit) => permit.allows(operation));
  }

  demand(operation: Operation): void {
    if (this.may(operation)) return;
    throw new Refusal('forbidden', `None of your groups may ${operation} ${this.name} records. Ask an admin.`);
  }

  /** What a person would call a record, from cells that the caller sees. */
  labelOf(id: string, cells: Cells): string {
    const title = this.title && cells[this.title.column];
    return typeof title === 'string' && title !== '' ? clip(title, 80) : id;
  }
}
