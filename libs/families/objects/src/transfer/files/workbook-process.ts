// A process of its own: reads an xlsx file on standard input, and writes one sheet's rows as lines of JSON cells.
// The reader holds a whole workbook in memory, which must be neither the server's memory nor its event loop.
import { once } from 'node:events';
import { buffer } from 'node:stream/consumers';
import { unzipSync } from 'fflate';
import readWorkbook from 'read-excel-file/node';
import type { Cell, Digits } from './sheet.js';
import { asShown, UNCALCULATED } from './shown-cells.js';

const UNPACKED_BYTES = 2 ** 30;

/** A spreadsheet shows 15 digits, and the rest of what it stores is rounding noise. */
function digitsOf(stored: string): Digits {
  return { digits: /^-?\d+$/.test(stored) ? stored : String(Number(Number(stored).toPrecision(15))) };
}

function cellOf(value: unknown): Cell {
  if (value instanceof Date) {
    // A cell has no zone, and its fraction of a day is exact only to about a millisecond.
    const text = new Date(Math.round(value.getTime() / 10) * 10).toISOString();
    return text.replace(/T00:00:00\.000Z$|(\.000)?Z$/, '');
  }
  return value === '' ? null : (value as Cell);
}

function fail(message: string): never {
  process.stderr.write(message);
  process.exit(2);
}

/** A small archive can unpack to any size, so the sizes that it states are checked first. */
function unlessTooLarge(archive: Buffer): Buffer {
  let size = 0;
  unzipSync(archive, { filter: ({ originalSize }) => ((size += originalSize), false) });
  // The server takes any code but 0 and 2 to mean this, as when the heap runs out.
  return size > UNPACKED_BYTES ? process.exit(3) : archive;
}

// The reader halves its chunks whenever one takes over 7 ms, and recurses for each. On a large sheet or a busy
// machine they shrink to nothing and the stack overflows. With the clock stopped they only grow.
const stopped = Date.now();
Date.now = () => stopped;

const wanted = process.argv[2];
const sheets = await buffer(process.stdin)
  .then((archive) => readWorkbook(asShown(unlessTooLarge(archive)), { parseNumber: digitsOf }))
  .catch((error: unknown) =>
    fail(`it is not an xlsx workbook (${String(error).slice(0, 200)}). Save it as .xlsx, without a password.`),
  );
const filled = sheets.filter(({ data }) => data.length > 0);
const names = filled.map(({ sheet }) => JSON.stringify(sheet)).join(', ');
const tables = filled.length > 1 ? filled.filter(({ data }) => data.length > 1) : filled;
const chosen =
  wanted === undefined ? tables : filled.filter(({ sheet }) => sheet.toLowerCase() === wanted.toLowerCase());
if (wanted !== undefined && chosen.length === 0)
  fail(`it has no sheet ${JSON.stringify(wanted)} with rows. It has ${names}.`);
if (chosen.length > 1) fail(`it has several sheets. Pass sheet: one of ${names}.`);

const rows = chosen[0]?.data ?? [];
const bare = rows.findIndex((row) => row.includes(UNCALCULATED));
if (bare !== -1) fail(`row ${bare + 1} has a formula with no result. Open it in a spreadsheet, and save it again.`);

for (const row of rows) {
  if (!process.stdout.write(`${JSON.stringify(row.map(cellOf))}\n`)) await once(process.stdout, 'drain');
}
