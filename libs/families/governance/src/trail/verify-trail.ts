import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { createInterface } from 'node:readline';
import { pipeline } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { isJsonObject, parseJson, Refusal, type JsonObject } from '@remit/kernel';
import { hashOf, isSigned } from './trail-format.js';

export interface VerifiedTrail {
  readonly workspace: string;
  readonly rows: number;
  readonly first_checkpoint: number;
  readonly last_checkpoint: number;
  readonly sealed_at: string;
  /** The SHA-256 of the line of the checkpoint before the first, if there is one. */
  readonly follows: string | null;
  /** The SHA-256 of the last checkpoint's line, which the next checkpoint names as `previous`. */
  readonly head: string;
  readonly public_key: string;
  readonly key_pinned: boolean;
}

const broken = (why: string): Refusal => new Refusal('invalid', `The trail does not verify. ${why}`);

function entryOf(line: string, number: number): JsonObject {
  const entry = parseJson(line, `The trail does not verify. Line ${number}`);
  if (isJsonObject(entry)) return entry;
  throw broken(`Line ${number} is not a JSON object.`);
}

/** Checks an export line by line, in constant memory. Throws a refusal that names the first fault. */
export async function verifyTrail(lines: AsyncIterable<string>, pinnedKey?: string): Promise<VerifiedTrail> {
  let heading: JsonObject | undefined;
  let previous: { entry: JsonObject; hash: string } | undefined;
  let batch = { digest: createHash('sha256'), rows: 0, from: 2 };
  let [number, rows] = [0, 0];
  let follows: string | null = null;

  for await (const text of lines) {
    number += 1;
    const line = text.trim();
    if (line === '') continue;
    const entry = entryOf(line, number);
    if (!heading) {
      if (entry.type !== 'export') throw broken(`Line ${number} is not the heading that audit_export writes first.`);
      if (pinnedKey !== undefined && entry.public_key !== pinnedKey) throw broken('It is signed with another key.');
      if (!isSigned(line, String(entry.public_key))) throw broken(`The heading on line ${number} was altered.`);
      heading = entry;
    } else if (entry.type === 'checkpoint') {
      const expected = previous ? Number(previous.entry.number) + 1 : Number(heading.first);
      if (!isSigned(line, String(heading.public_key)))
        throw broken(`The checkpoint on line ${number} has a wrong signature.`);
      if (
        entry.workspace !== heading.workspace ||
        entry.number !== expected ||
        (previous && entry.previous !== previous.hash)
      ) {
        throw broken(
          `Line ${number} should be checkpoint ${expected} of this chain. A batch was removed, moved or replaced.`,
        );
      }
      const where = `Lines ${batch.from} to ${number - 1}`;
      if (entry.rows !== batch.rows)
        throw broken(`${where} hold ${batch.rows} rows, and ${String(entry.rows)} were sealed.`);
      if (entry.rows_hash !== batch.digest.digest('hex'))
        throw broken(`${where} hold a row that was altered or reordered.`);
      if (!previous && typeof entry.previous === 'string') follows = entry.previous;
      rows += batch.rows;
      previous = { entry, hash: hashOf(line) };
      batch = { digest: createHash('sha256'), rows: 0, from: number + 1 };
    } else {
      batch.digest.update(`${line}\n`);
      batch.rows += 1;
    }
  }

  if (!heading) throw broken('The file is empty.');
  if (!previous || previous.entry.number !== heading.last) {
    throw broken(`It should end with checkpoint ${String(heading.last)}. Its end was cut off, or a page is missing.`);
  }
  if (batch.rows > 0) throw broken(`No checkpoint seals the rows from line ${batch.from} on.`);
  return {
    workspace: String(heading.workspace),
    rows,
    first_checkpoint: Number(heading.first),
    last_checkpoint: Number(heading.last),
    sealed_at: String(previous.entry.sealed_at),
    follows,
    head: previous.hash,
    public_key: String(heading.public_key),
    key_pinned: pinnedKey !== undefined,
  };
}

/** Joins parts of one chain, given in any order, such as its archives and an export of the rest. */
export function joinTrails(parts: readonly VerifiedTrail[]): VerifiedTrail {
  return parts
    .toSorted((a, b) => a.first_checkpoint - b.first_checkpoint)
    .reduce((before, next) => {
      const [end, start] = [before.last_checkpoint, next.first_checkpoint];
      if (next.workspace !== before.workspace) throw broken('The files are of different workspaces.');
      if (next.public_key !== before.public_key) throw broken('The files are signed with different keys.');
      if (start <= end) throw broken(`Two files have checkpoint ${start}. Verify them one at a time.`);
      if (start > end + 1) throw broken(`No file has the checkpoints from ${end + 1} to ${start - 1}.`);
      if (next.follows !== before.head) throw broken(`Checkpoint ${start} follows another ${end} than the one given.`);
      const { first_checkpoint, follows } = before;
      return { ...next, first_checkpoint, follows, rows: before.rows + next.rows };
    });
}

/** The lines of an export, or of an archive, whose name ends in `.gz`. */
export async function* linesOfFile(path: string): AsyncGenerator<string> {
  const file = createReadStream(path);
  // A failure of either stream reaches the loop through the last.
  const input = path.endsWith('.gz') ? pipeline(file, createGunzip(), () => undefined) : file;
  const lines = createInterface({ input, crlfDelay: Infinity });
  try {
    yield* lines;
  } catch (error) {
    throw new Refusal('invalid', `Cannot read ${path} (${String(error)}).`);
  } finally {
    lines.close();
    file.destroy();
  }
}
