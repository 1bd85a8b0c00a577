import { extname } from 'node:path';
import { setImmediate as breathe } from 'node:timers/promises';
import { quote, Refusal } from '@remit/kernel';
import { openDelimited } from './delimited.js';
import { openJsonLines } from './json-lines.js';
import type { Bytes, File, Sheet } from './sheet.js';
import { openWorkbook } from './workbook.js';

/** Small enough that other calls are answered between two slices. */
const SLICE_BYTES = 2 ** 15;

export interface SheetOptions {
  readonly file_name: string;
  readonly encoding?: string;
  readonly delimiter?: string;
  readonly sheet?: string;
}

function slicesOf({ parts }: File): Bytes {
  return async function* () {
    for await (const part of parts()) {
      for (let start = 0; start < part.length; start += SLICE_BYTES)
        yield breathe(part.subarray(start, start + SLICE_BYTES));
    }
  };
}

export async function openSheet(file: File, { file_name, encoding, delimiter, sheet }: SheetOptions): Promise<Sheet> {
  const bytes = slicesOf(file);
  const ending = extname(file_name.trim()).toLowerCase();
  switch (ending) {
    case '.csv':
    case '.tsv':
    case '.txt':
      return openDelimited(bytes, { encoding, delimiter, usual: ending === '.csv' ? ',' : '\t' });
    case '.jsonl':
    case '.ndjson':
      return openJsonLines(bytes, encoding);
    case '.xlsx':
      return openWorkbook(file.parts, sheet);
    default:
      throw new Refusal(
        'invalid',
        `file_name must end in .csv, .tsv, .txt, .xlsx, .jsonl or .ndjson; got ${quote(file_name)}.`,
      );
  }
}
