import { quote, type JsonObject } from '@remit/kernel';
import { Dimension, type Field } from '../../dimension/dimension.js';
import type { ObjectModel } from '../../object/object-model.js';
import { ID } from '../../object/source.js';
import { textOfCell, type Cell, type Line } from '../files/sheet.js';
import type { CellReader, Spelling } from './cell-reader.js';
import type { Mapped } from './mapping.js';

export const placeOf = (row: number): string => `row ${row}`;

/** Turns a file's rows into records' values, and names each cell that will not do. */
export class RowReader {
  private readonly columns: readonly { column: Mapped; field: Field; read: CellReader }[];
  /** A write checks the keys of its own rows only, and a file is many writes. */
  private readonly keys = new Map<string, number>();

  constructor(
    model: ObjectModel,
    columns: readonly Mapped[],
    spelling: Spelling,
    private readonly key: Mapped | undefined,
  ) {
    this.columns = columns.map((column) => ({
      column,
      field: model.find(column.name) ?? ID,
      read: spelling.readerOf(column),
    }));
  }

  /** Returns nothing for a row with a fault, which it reports. */
  read({ number, cells }: Line, report: (problem: string) => void): JsonObject | undefined {
    const values: Record<string, unknown> = {};
    let sound = true;
    for (const { column, field, read } of this.columns) {
      const cell = cells[column.position] ?? null;
      const given = cell === null ? null : read(cell);
      const value = given === null || given === undefined ? given : field.parse(given);
      const fault = this.faultOf(column, field, cell, value, number);
      if (fault === undefined) values[column.name] = value;
      else report(`Row ${number}, column ${quote(column.header)} ${fault}`);
      sound &&= fault === undefined;
    }
    return sound ? values : undefined;
  }

  private faultOf(column: Mapped, field: Field, cell: Cell, value: unknown, row: number): string | undefined {
    if (value === undefined) {
      const way = column.inferred ? ` To keep it as it is, pass types: {${quote(column.name)}: "text"}.` : '';
      const clocks = field.type === 'datetime' ? ' A time at which the clocks change needs its offset.' : '';
      return field.complaint(textOfCell(cell), '').trim() + clocks + way;
    }
    if (typeof value === 'string' && (value.includes('\0') || !value.isWellFormed()))
      return 'has a character that cannot be stored.';
    const objection = field instanceof Dimension ? field.objection(value) : undefined;
    if (objection !== undefined || column !== this.key) return objection;

    if (value === null) return field === ID ? undefined : 'is the key, so it needs a value.';
    const text = typeof value === 'string' ? value : JSON.stringify(value);
    const identity = field.type === 'decimal' && text.includes('.') ? text.replace(/\.?0*$/, '') : text;
    const earlier = this.keys.get(identity);
    if (earlier !== undefined) return `repeats the key ${quote(value)} of row ${earlier}.`;
    this.keys.set(identity, row);
    return undefined;
  }
}
