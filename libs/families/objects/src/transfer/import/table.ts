import { counted, quote, Refusal } from '@remit/kernel';
import { FILE_ROWS, textOfCell, type Cell, type Line, type Sheet } from '../files/sheet.js';
import { fold } from './column-names.js';
import { readMoment } from './moments.js';
import { readNumber } from './numbers.js';

const SAMPLE_ROWS = 50;
const TOTAL = /^((grand |sub)?totals?|sum|summe|gesamt):?$/i;

const filledIn = ({ cells }: Line): Cell[] => cells.filter((cell) => cell !== null);
const widthOf = ({ cells }: Line): number => cells.findLastIndex((cell) => cell !== null) + 1;

function isNumeric(cell: Cell): boolean {
  const text = textOfCell(cell);
  return (readNumber(text, 'point') ?? readNumber(text, 'comma')) !== undefined;
}

const isValue = (cell: Cell): boolean =>
  (isNumeric(cell) && !/^(19|20)\d\d$/.test(textOfCell(cell))) ||
  readMoment(textOfCell(cell), 'day_first') !== undefined;

/** Empty rows, the rules that reports draw between their parts, and the fence around a table from a chat. */
function isBlank({ cells }: Line): boolean {
  return cells.every(
    (cell) => cell === null || (typeof cell === 'string' && /^\s*([-=_]{3}[-=_\s]*|```\w*)?$/.test(cell)),
  );
}

function usual(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[Math.floor((values.length - 1) * 0.75 + 0.5)] ?? 0;
}

/** In a table of only text, a header that lacks a name looks like a title, and the first record like the header. */
function checkAbove(sample: readonly Line[], header: Line): void {
  const above = sample.find(({ number }) => number === header.number - 1);
  if (!above || filledIn(above).length * 2 <= filledIn(header).length) return;
  if (sample.some((line) => line.number >= above.number && filledIn(line).some(isValue))) return;
  throw new Refusal('invalid', `Row ${above.number} or row ${header.number} could be the header. Pass header_row.`);
}

/** The row that names most of the object's dimensions, or else the first that is as full as the rows usually are. */
function findHeader(sample: readonly Line[], known: ReadonlySet<string>): Line | undefined {
  const matches = sample.map((line) => filledIn(line).filter((cell) => known.has(fold(textOfCell(cell)))).length);
  const most = Math.max(0, ...matches);
  if (most > 0) return sample[matches.indexOf(most)];

  const [filled, width] = [usual(sample.map((line) => filledIn(line).length)), usual(sample.map(widthOf))];
  // Some programs leave the first header empty, above their row numbers.
  const fills = (line: Line): boolean =>
    filledIn(line).length + (line.cells[0] === null && filled > 2 ? 1 : 0) >= filled;
  const header = sample.find((line) => fills(line) && widthOf(line) >= width) ?? sample[0];
  if (header) checkAbove(sample, header);
  const value = header && filledIn(header).find(isValue);
  if (!header || value === undefined) return header;
  throw new Refusal(
    'invalid',
    `Row ${header.number} would be the header, but has the value ${quote(textOfCell(value))}. ` +
      'Add a row of column names, or pass header_row. If the cells are split wrongly, pass delimiter.',
  );
}

export interface TableOptions {
  readonly header_row?: number;
  readonly first_row?: number;
  readonly last_row?: number;
}

/** A sheet without what people put around their data: titles, empty rows, rules, repeated headers. */
export class Table {
  private constructor(
    private readonly sheet: Sheet,
    private readonly header: Line | undefined,
    private readonly options: TableOptions,
    readonly notes: readonly string[],
  ) {}

  /** @param known The names that the header may have, folded. */
  static async in(sheet: Sheet, known: ReadonlySet<string>, options: TableOptions): Promise<Table> {
    const { header_row } = options;
    if (sheet.headers) return new Table(sheet, undefined, options, []);
    const sample: Line[] = [];
    for await (const batch of sheet.lines()) {
      sample.push(...batch.filter((line) => !isBlank(line) && line.number >= (header_row ?? 0)).slice(0, SAMPLE_ROWS));
      if (sample.length >= SAMPLE_ROWS) break;
    }
    const header =
      header_row === undefined ? findHeader(sample, known) : sample.find(({ number }) => number === header_row);
    if (!header)
      throw new Refusal(
        'invalid',
        header_row === undefined ? 'The file is empty.' : `Row ${header_row} is empty. Check header_row.`,
      );
    const above = sample.indexOf(header);
    const note = `Row ${header.number} is the header; left out ${counted(above, 'row')} of text above it.`;
    return new Table(sheet, header, options, above > 0 ? [note] : []);
  }

  /** The columns' names. In JSON Lines they are all known only once every row has been read. */
  get headers(): readonly string[] {
    return this.sheet.headers ?? this.header?.cells.map((cell) => textOfCell(cell).trim()) ?? [];
  }

  async *rows(): AsyncIterable<readonly Line[]> {
    const { header } = this;
    const { first_row = 0, last_row } = this.options;
    const [from, to] = [Math.max(first_row, (header?.number ?? 0) + 1), last_row ?? Infinity];
    const repeatsHeader = (line: Line): boolean =>
      header !== undefined &&
      widthOf(header) > 1 &&
      header.cells.every((cell, index) => cell === (line.cells[index] ?? null));
    let count = 0;
    let last: Line | undefined;
    for await (const batch of this.sheet.lines()) {
      const rows = batch.filter(
        (line) => line.number >= from && line.number <= to && !isBlank(line) && !repeatsHeader(line),
      );
      if ((count += rows.length) > FILE_ROWS) {
        throw new Refusal('too_large', `The file has more than ${FILE_ROWS.toLocaleString('en')} rows. Split it.`);
      }
      last = rows.at(-1) ?? last;
      if (rows.length > 0) yield rows;
    }
    if (header && last && last_row === undefined) this.checkNotTotal(last);
  }

  /** A total that is imported as a record doubles every sum, and a record can be called Total. So this asks. */
  private checkNotTotal(line: Line): void {
    const [label, ...others] = filledIn(line).filter((cell) => !isNumeric(cell));
    if (typeof label !== 'string' || others.length > 0 || !TOTAL.test(label) || filledIn(line).length < 2) return;
    throw new Refusal(
      'invalid',
      `Row ${line.number} looks like a total. Pass last_row: ${line.number - 1} to leave it out, or last_row: ${line.number} to import it.`,
    );
  }
}
