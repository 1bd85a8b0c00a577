import { checkStorable, parseJson, quote, Refusal } from '@remit/kernel';
import type { DimensionType } from '../../dimension/dimension-types.js';
import { textOfCell, type Cell, type Sheet } from '../files/sheet.js';
import { NO_VALUE, type ColumnSurvey, type Example, type Readings } from './column-survey.js';
import type { ImportRecords } from './import.shapes.js';
import { hasTime, Instants, readMoment, type DateOrder } from './moments.js';
import { readNumber, type Separator } from './numbers.js';

/** Gives a cell's value in the form that records take. Nothing, if it cannot be read. */
export type CellReader = (cell: Exclude<Cell, null>) => unknown;

export interface SurveyedColumn {
  readonly header: string;
  readonly type: DimensionType;
  readonly survey: ColumnSurvey;
}

const YES = /^(true|yes|y|t|1|wahr|ja|vrai|oui)$/i;
const NO = /^(false|no|n|f|0|falsch|nein|faux|non)$/i;

const isNumeric = ({ type }: Pick<SurveyedColumn, 'type'>): boolean => type === 'integer' || type === 'decimal';
const isTemporal = ({ type }: SurveyedColumn): boolean => type === 'date' || type === 'datetime';

const ambiguous = ({ header }: SurveyedColumn, { row, text }: Example, rest: string): Refusal =>
  new Refusal('invalid', `Column ${quote(header)} has ${quote(text)} in row ${row}, ${rest}`);

/** How a file spells its numbers and dates. It is settled by an option or by evidence, and never guessed. */
export class Spelling {
  private readonly instants: Instants;

  constructor(
    private readonly columns: readonly SurveyedColumn[],
    private readonly options: ImportRecords,
    private readonly format: Pick<Sheet, 'decimalPoint' | 'json'>,
  ) {
    this.instants = new Instants(options.time_zone);
  }

  private separatorOf(column: SurveyedColumn): Separator {
    const readings = column.survey.separators;
    const others = this.columns.filter(isNumeric).map(({ survey }) => survey.separators);
    const byFormat = this.format.decimalPoint && readings.doubtful?.text.includes('.') ? 'point' : undefined;
    const how = 'Pass decimal_separator: point or comma.';
    return this.options.decimal_separator ?? this.settle(column, readings, others, byFormat, how) ?? 'point';
  }

  /** The column's inferred type, now that it is known what its separators mean. */
  typeOf(column: SurveyedColumn): DimensionType {
    return column.type === 'decimal' && column.survey.isWhole(this.separatorOf(column)) ? 'integer' : column.type;
  }

  readerOf(column: SurveyedColumn): CellReader {
    if (column.type === 'json' && this.format.json) return (cell) => (typeof cell === 'string' ? cell : jsonIn(cell));
    const read = this.typedReader(column);
    if (column.type === 'text') return read;
    // An option may well be called "None".
    const blank = column.type === 'choice' ? /^$/ : NO_VALUE;
    return (cell) => (typeof cell === 'string' && (cell.trim() === '' || blank.test(cell.trim())) ? null : read(cell));
  }

  private typedReader(column: SurveyedColumn): CellReader {
    switch (column.type) {
      case 'integer':
      case 'decimal': {
        const separator = this.separatorOf(column);
        return (cell) => {
          const digits = typeof cell === 'string' ? readNumber(cell.trim(), separator) : textOfCell(cell);
          return column.type === 'integer' ? digits?.replace(/\.0*$/, '') : digits;
        };
      }
      case 'boolean':
        return (cell) => {
          const text = textOfCell(cell).trim();
          return YES.test(text) || (NO.test(text) ? false : undefined);
        };
      case 'date':
      case 'datetime':
        return this.momentReader(column);
      case 'json':
        return jsonIn;
      case 'text':
        return textOfCell;
      default:
        return (cell) => textOfCell(cell).trim();
    }
  }

  private momentReader(column: SurveyedColumn): CellReader {
    const { survey, type } = column;
    const { date_order, first_year, time_zone } = this.options;
    const others = this.columns.filter(isTemporal).map((other) => other.survey.orders);
    const how = 'Pass date_order: day_first or month_first.';
    // Where dates are written with dots, the day comes first.
    const byCustom = /^\d\d?\./.test(survey.orders.doubtful?.text ?? '') ? 'day_first' : undefined;
    const order: DateOrder = date_order ?? this.settle(column, survey.orders, others, byCustom, how) ?? 'day_first';
    if (survey.shortYear && first_year === undefined) {
      throw ambiguous(column, survey.shortYear, 'whose century is unknown. Pass first_year, such as 1950 or 2000.');
    }
    if (type === 'datetime' && survey.zoneless && time_zone === undefined) {
      throw ambiguous(column, survey.zoneless, 'which names no zone. Pass time_zone, such as UTC or Europe/Berlin.');
    }
    return (cell) => {
      const text = textOfCell(cell).trim();
      const moment = readMoment(text, order, first_year);
      if (type === 'datetime') return moment && this.instants.of(moment);
      return moment && !hasTime(moment) ? moment.day : undefined;
    };
  }

  /** A column's own values decide first, and then those of the file's other columns. */
  private settle<Way extends string>(
    column: SurveyedColumn,
    own: Readings<Way>,
    all: readonly Readings<Way>[],
    byFormat: Way | undefined,
    how: string,
  ): Way | undefined {
    const [first, second] = own.only;
    if (first && second)
      throw ambiguous(column, first[1], `but ${quote(second[1].text)} in row ${second[1].row}. Spell them alike.`);
    if (first || !own.doubtful) return first?.[0];
    const elsewhere = new Set(all.flatMap(({ only }) => [...only.keys()]));
    const way = elsewhere.size === 0 ? byFormat : elsewhere.size === 1 ? [...elsewhere][0] : undefined;
    if (way === undefined) throw ambiguous(column, own.doubtful, `which can be read in two ways. ${how}`);
    return way;
  }
}

/** Text that is an object or an array is parsed, as an export writes it. Other text is a JSON string. */
function jsonIn(cell: Exclude<Cell, null>): unknown {
  if (typeof cell === 'object') return 'json' in cell ? cell.json : Number(cell.digits);
  if (typeof cell !== 'string') return cell;
  try {
    const value = parseJson(`[${cell}]`, 'A cell');
    checkStorable(value);
    return Array.isArray(value) && value.length === 1 ? value[0] : cell;
  } catch {
    return cell;
  }
}
