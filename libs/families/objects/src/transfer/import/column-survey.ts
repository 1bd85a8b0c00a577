import { isIPv4 } from 'node:net';
import type { DimensionType } from '../../dimension/dimension-types.js';
import { textOfCell, type Cell } from '../files/sheet.js';
import { DATE_ORDERS, hasTime, readMoment, type DateOrder } from './moments.js';
import { isCode, readNumber, SEPARATORS, type Separator } from './numbers.js';

/** What people and programs write for "no value". In a text column it is text. */
export const NO_VALUE = /^(#?n\/?a|null|nan|none|[-–—])$/i;

const WHOLE = /^-?\d{1,18}$/;
const YES_OR_NO = /^(true|false|yes|no)$/i;

/** A column of this many values, all but one or this share of them alike, has typing errors and is not text. */
const NEARLY_ALL = 0.9;
const LONG_ENOUGH = 4;

export interface Example {
  readonly row: number;
  readonly text: string;
}

/** The evidence for each of two ways to read a column, such as day first and month first. */
export class Readings<Way extends string> {
  /** A value that reads only in this way. */
  readonly only = new Map<Way, Example>();
  /** A value that reads in both ways, differently. */
  doubtful: Example | undefined;

  constructor(private readonly ways: readonly [Way, Way]) {}

  /** Returns whether the value reads in any way. */
  note(first: string | undefined, second: string | undefined, row: number, text: string): boolean {
    if (first === second) return first !== undefined;
    const way = first === undefined ? this.ways[1] : second === undefined ? this.ways[0] : undefined;
    if (way === undefined) this.doubtful ??= { row, text };
    else if (!this.only.has(way)) this.only.set(way, { row, text });
    return true;
  }
}

/** What the values of one column look like, gathered over every row. */
export class ColumnSurvey {
  readonly separators = new Readings<Separator>(SEPARATORS);
  readonly orders = new Readings<DateOrder>(DATE_ORDERS);
  first: Example | undefined;
  shortYear: Example | undefined;
  /** A day or a time without a zone. */
  zoneless: Example | undefined;
  private readonly counts = { all: 0, boolean: 0, number: 0, moment: 0, json: 0, address: 0 };
  private hasCode = false;
  private readonly fractional = new Set<Separator>();
  private timed = false;

  note(cell: Cell, row: number): void {
    if (cell === null || cell === '') return;
    const { counts } = this;
    this.first ??= { row, text: textOfCell(cell) };
    if (typeof cell === 'string' && NO_VALUE.test(cell)) return;
    counts.all++;
    if (typeof cell === 'boolean' || (typeof cell === 'string' && YES_OR_NO.test(cell))) counts.boolean++;
    else if (typeof cell === 'string') this.noteText(cell.trim(), row);
    else if ('json' in cell) counts.json++;
    else this.noteNumber(cell.digits, cell.digits);
  }

  private noteText(text: string, row: number): void {
    if (text.length > 60 || !/\p{Nd}/u.test(text)) return;
    const [point, comma] = [readNumber(text, 'point'), readNumber(text, 'comma')];
    if (this.separators.note(point, comma, row, text)) {
      this.hasCode ||= isCode(text);
      if (point === undefined && isIPv4(text)) this.counts.address++;
      this.noteNumber(point, comma);
      return;
    }
    const dayFirst = readMoment(text, 'day_first');
    const monthFirst = /^\d{4}/.test(text) ? dayFirst : readMoment(text, 'month_first');
    const moment = dayFirst ?? monthFirst;
    if (!moment) return;
    this.counts.moment++;
    this.orders.note(dayFirst?.day, monthFirst?.day, row, text);
    this.timed ||= hasTime(moment);
    if (moment.shortYear) this.shortYear ??= { row, text };
    if (moment.zone === undefined) this.zoneless ??= { row, text };
  }

  private noteNumber(point: string | undefined, comma: string | undefined): void {
    this.counts.number++;
    if (point !== undefined && !WHOLE.test(point)) this.fractional.add('point');
    if (comma !== undefined && !WHOLE.test(comma)) this.fractional.add('comma');
  }

  /** 10.200.100.100 is a number with a decimal comma, but not if all the column's numbers look like that. */
  private get coded(): boolean {
    return this.hasCode || (this.counts.address > 0 && this.counts.address === this.counts.number);
  }

  /** 1,000 is a whole number or not, depending on the separator. */
  isWhole(separator: Separator): boolean {
    return !this.fractional.has(separator);
  }

  /** The type that holds every value, or nearly every one. The others are then reported as faults. */
  get type(): DimensionType {
    const { all, boolean, number, moment, json } = this.counts;
    const fits = (count: number): boolean =>
      count > 0 && (count === all || (all >= LONG_ENOUGH && count >= Math.min(all * NEARLY_ALL, all - 1)));
    if (json > 0) return 'json';
    if (fits(boolean)) return 'boolean';
    if (fits(number) && !this.coded) return this.fractional.size > 0 ? 'decimal' : 'integer';
    if (fits(moment)) return this.timed ? 'datetime' : 'date';
    return 'text';
  }

  /** True of a text column in which most values are numbers or dates, which its owner may not have meant. */
  get mixed(): boolean {
    return (
      this.type === 'text' &&
      !this.coded &&
      Math.max(this.counts.number, this.counts.moment) * 2 >= Math.max(this.counts.all, 1)
    );
  }
}
