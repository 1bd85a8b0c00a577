import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { open, rm, type FileHandle } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { fileURLToPath } from 'node:url';
import { newId, Refusal } from '@remit/kernel';
import { linesOf, textOf, unreadable, type Bytes, type Cell, type Line, type Sheet } from './sheet.js';

const READER = fileURLToPath(new URL('workbook-process.js', import.meta.url));
const HEAP_MB = 2048;
const PATIENCE_MS = 300_000;

const tooLarge = (): Refusal => new Refusal('too_large', 'The workbook is too large to unpack. Save it as CSV.');

async function unpack(bytes: Bytes, sheet: string | undefined, into: FileHandle): Promise<void> {
  const args = [`--max-old-space-size=${HEAP_MB}`, READER, ...(sheet === undefined ? [] : [sheet])];
  // The reader takes a date that is stored as text for the machine's local time.
  const env = { TZ: 'UTC' };
  const reader = spawn(process.execPath, args, { stdio: ['pipe', into.fd, 'pipe'], env, timeout: PATIENCE_MS });
  if (!reader.stdin || !reader.stderr) throw new Error('The workbook reader has no pipes.');
  const feeding = pipeline(bytes(), reader.stdin).catch((error: unknown) => error);
  const [complaint, failure] = await Promise.all([text(reader.stderr), feeding, once(reader, 'close')]);
  // The upload could not be fetched, which is no fault of the file's.
  if (failure instanceof Refusal) throw failure;
  if (reader.exitCode !== 0) throw reader.exitCode === 2 ? unreadable(complaint) : tooLarge();
}

/** An xlsx workbook's one sheet, unpacked once into a file that has no name and is gone when it is closed. */
export async function openWorkbook(bytes: Bytes, sheet: string | undefined): Promise<Sheet> {
  const path = join(tmpdir(), `remit-${newId()}`);
  const spool = await open(path, 'wx+', 0o600);
  try {
    await rm(path);
    await unpack(bytes, sheet, spool);
  } catch (error) {
    await spool.close();
    throw error;
  }

  async function* spooled(): AsyncIterable<Uint8Array> {
    for (let position = 0; ;) {
      const { buffer, bytesRead } = await spool.read({ buffer: Buffer.allocUnsafe(2 ** 16), position });
      if (bytesRead === 0) return;
      position += bytesRead;
      yield buffer.subarray(0, bytesRead);
    }
  }

  async function* lines(): AsyncIterable<Line[]> {
    let number = 0;
    for await (const batch of linesOf(textOf(spooled))) {
      yield batch.filter(Boolean).map((row) => ({ number: ++number, cells: JSON.parse(row) as Cell[] }));
    }
  }

  return { lines, decimalPoint: false, close: () => spool.close() };
}
