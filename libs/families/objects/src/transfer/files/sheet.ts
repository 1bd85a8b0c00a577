import { Refusal } from '@remit/kernel';

export const FILE_BYTES = 128 * 2 ** 20;
export const FILE_ROWS = 1_100_000;

/** A number that its file marks as one, so that no separator in it needs interpreting. */
export interface Digits {
  readonly digits: string;
}

/** Null is an empty cell. An object or array of a JSON Lines file is kept whole. */
export type Cell = string | boolean | Digits | { readonly json: object } | null;

export interface Line {
  /** The row's number as an editor or a spreadsheet shows it, from 1. */
  readonly number: number;
  readonly cells: readonly Cell[];
}

/** A file's bytes from the start. Each call reads it again, so that it is never in memory whole. */
export type Bytes = () => AsyncIterable<Uint8Array>;

export interface File {
  readonly size: number;
  readonly parts: Bytes;
}

/** A file as rows of cells, whatever its format. */
export interface Sheet {
  /** The rows in batches, from the start. */
  lines(): AsyncIterable<readonly Line[]>;
  /** The columns' names, if the format states them. It grows as rows are read. */
  readonly headers?: readonly string[];
  /** True if a point in a number is known to be a decimal point. */
  readonly decimalPoint: boolean;
  /** True if its values are JSON's own, and not text that may spell some. */
  readonly json?: boolean;
  close?(): Promise<void>;
}

export const unreadable = (why: string): Refusal => new Refusal('invalid', `The file cannot be read: ${why}`);

export async function* textOf(bytes: Bytes, encoding = 'utf-8'): AsyncIterable<string> {
  const decoder = new TextDecoder(encoding, { fatal: true });
  const decode = (chunk?: Uint8Array): string => {
    try {
      return decoder.decode(chunk, { stream: chunk !== undefined });
    } catch {
      throw unreadable(
        `it is not ${encoding} text. Save it as UTF-8, or pass encoding, such as windows-1252 or utf-16le.`,
      );
    }
  };
  for await (const chunk of bytes()) yield decode(chunk);
  yield decode();
}

export function cellOfJson(value: unknown): Cell {
  if (typeof value === 'number') return { digits: String(value) };
  if (typeof value === 'object' && value !== null) return { json: value };
  return typeof value === 'boolean' || typeof value === 'string' ? value : null;
}

export function textOfCell(cell: Cell): string {
  if (typeof cell !== 'object' || cell === null) return String(cell ?? '');
  return 'digits' in cell ? cell.digits : JSON.stringify(cell.json);
}

/** Text as batches of its lines. */
export async function* linesOf(text: AsyncIterable<string>): AsyncIterable<string[]> {
  let rest = '';
  for await (const chunk of text) {
    const lines = chunk.split('\n');
    lines[0] = rest + (lines[0] ?? '');
    rest = lines.pop() ?? '';
    if (lines.length > 0) yield lines;
  }
  yield [rest];
}
