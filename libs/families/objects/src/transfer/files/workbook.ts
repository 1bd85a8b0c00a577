import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { open, rm, type FileHandle } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { fileURLToPath } from 'node:url';
import { newId, Refusal } from '@remit/kernel';
import { unzipSync } from 'fflate';
import { linesOf, textOf, unreadable, type Bytes, type Cell, type Line, type Sheet } from './sheet.js';

const READER = fileURLToPath(new URL('workbook-process.js', import.meta.url));
const HEAP_MB = 2048;
const UNPACKED_BYTES = 2 ** 30;
const PATIENCE_MS = 300_000;

const tooLarge = (): Refusal => new Refusal('too_large', 'The workbook is too large to unpack. Save it as CSV.');

/** A small archive can unpack to any size, so the sizes that it states are checked first. */
async function packed(bytes: Bytes): Promise<Buffer> {
  const chunks: Uint8Array[] = [];
  for await (const chunk of bytes()) chunks.push(chunk);
  const archive = Buffer.concat(chunks);
  let size = 0;
  try {
    unzipSync(archive, { filter: ({ originalSize }) => ((size += originalSize), false) });
  } catch {
    throw unreadable('it is not an xlsx workbook. Save it as .xlsx, without a password.');
  }
  if (size > UNPACKED_BYTES) throw tooLarge();
  return archive;
}

async function unpack(archive: Buffer, sheet: string | undefined, into: FileHandle): Promise<void> {
  const args = [`--max-old-space-size=${HEAP_MB}`, READER, ...(sheet === undefined ? [] : [sheet])];
  // The reader takes a date that is stored as text for the machine's local time.
  const env = { TZ: 'UTC' };
  const reader = spawn(process.execPath, args, { stdio: ['pipe', into.fd, 'pipe'], env, timeout: PATIENCE_MS });
  if (!reader.stdin || !reader.stderr) throw new Error('The workbook reader has no pipes.');
  const feeding = pipeline([archive], reader.stdin).catch(() => undefined);
  const [complaint] = await Promise.all([text(reader.stderr), once(reader, 'close'), feeding]);
  if (reader.exitCode !== 0) throw reader.exitCode === 2 ? unreadable(complaint) : tooLarge();
}

/** An xlsx workbook's one sheet, unpacked once into a file that has no name and is gone when it is closed. */
export async function openWorkbook(bytes: Bytes, sheet: string | undefined): Promise<Sheet> {
  const archive = await packed(bytes);
  const path = join(tmpdir(), `remit-${newId()}`);
  const spool = await open(path, 'wx+', 0o600);
  try {
    await rm(path);
    await unpack(archive, sheet, spool);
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
