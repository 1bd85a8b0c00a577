import { LIMITS } from '@remit/kernel';
import { CsvError, parse, type Options } from 'csv-parse';
import { parse as parseWhole } from 'csv-parse/sync';
import { unguarded } from './formula-guard.js';
import { textOf, unreadable, type Bytes, type Line, type Sheet } from './sheet.js';

const DELIMITERS = [',', ';', '\t', '|'];
const SAMPLE_CHARACTERS = 64_000;
const SAMPLE_ROWS = 100;

const LENIENT: Options = {
  record_delimiter: ['\r\n', '\n', '\r'],
  relax_column_count: true,
  relax_quotes: true,
  trim: true,
  max_record_size: LIMITS.bodyBytes,
};

/** How well a delimiter splits the sample: mostly by how many rows have the same number of cells. */
function fit(sample: string, delimiter: string): number {
  const rows: string[][] = parseWhole(sample, {
    ...LENIENT,
    delimiter,
    to: SAMPLE_ROWS,
    skip_empty_lines: true,
    skip_records_with_error: true,
  });
  const widths = new Map<number, number>();
  for (const { length } of rows) if (length > 1) widths.set(length, (widths.get(length) ?? 0) + 1);
  return Math.max(0, ...[...widths].map(([width, count]) => count + width / 1000));
}

async function sampleOf(text: AsyncIterable<string>): Promise<string> {
  let sample = '';
  for await (const chunk of text) if ((sample += chunk).length > SAMPLE_CHARACTERS) break;
  return sample;
}

function delimiterOf(sample: string, usual: string): string {
  const ranked = [usual, ...DELIMITERS]
    .map((delimiter) => ({ delimiter, fit: fit(sample, delimiter) }))
    .sort((a, b) => b.fit - a.fit);
  return ranked[0]?.delimiter ?? usual;
}

async function* rowsOf(text: AsyncIterable<string>, delimiter: string, skipped: number): AsyncIterable<Line[]> {
  const batch: Line[] = [];
  let number = 0;
  const parser = parse({ ...LENIENT, delimiter });
  parser.on('data', (cells: string[]) => {
    if (++number > skipped) batch.push({ number, cells: cells.map((cell) => (cell === '' ? null : unguarded(cell))) });
  });
  const failure = (error: unknown): unknown =>
    error instanceof CsvError
      ? unreadable(`row ${number + 1} has a misplaced or unclosed quotation mark (${error.code}).`)
      : error;
  const ended = new Promise((resolve) => parser.once('end', resolve).on('error', resolve));

  for await (const chunk of text) {
    const error = await new Promise((resolve) => parser.write(chunk, resolve));
    if (error) throw failure(error);
    yield batch.splice(0);
  }
  parser.end();
  const error = await ended;
  if (error) throw failure(error);
  yield batch;
}

/** CSV and TSV. */
export async function openDelimited(
  bytes: Bytes,
  given: { encoding?: string; delimiter?: string; usual: string },
): Promise<Sheet> {
  const text = (): AsyncIterable<string> => textOf(bytes, given.encoding);
  const sample = await sampleOf(text());
  if (sample.includes('\0'))
    throw unreadable('it is not plain text. Save it as CSV in UTF-8, or pass encoding, such as utf-16le.');
  // Excel states the delimiter in a first line of its own.
  const stated = /^"?sep=(.)"?[\r\n]/i.exec(sample)?.[1];
  const delimiter = given.delimiter ?? stated ?? delimiterOf(sample, given.usual);
  return { lines: () => rowsOf(text(), delimiter, stated === undefined ? 0 : 1), decimalPoint: delimiter === ',' };
}
