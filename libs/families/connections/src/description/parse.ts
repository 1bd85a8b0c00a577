import { gunzipSync } from 'node:zlib';
import { CORE_SCHEMA, load, mergeTag } from 'js-yaml';
import { DESCRIPTION_LIMITS as LIMITS, Unreadable } from './description.js';
import { objectOf } from './loose.js';

const tooLarge = (what: string): Unreadable => new Unreadable(`It ${what}.`, 'too_large');

/** The text of a file, which may be compressed with gzip. */
export function textIn(bytes: Uint8Array): string {
  let raw = bytes;
  // A compressed file that is stored, or sent by the console, is compressed once more.
  for (let layer = 0; layer < 3 && raw[0] === 0x1f && raw[1] === 0x8b; layer++) {
    try {
      raw = gunzipSync(raw, { maxOutputLength: LIMITS.bytes + 1 });
    } catch (error) {
      if (objectOf(error).code === 'ERR_BUFFER_TOO_LARGE')
        throw tooLarge(`is larger than ${LIMITS.bytes / 2 ** 20} MB`);
      throw new Unreadable(`Its compression is broken: ${String(error)}.`);
    }
  }
  if (raw.length > LIMITS.bytes) throw tooLarge(`is larger than ${LIMITS.bytes / 2 ** 20} MB`);
  return new TextDecoder().decode(raw);
}

/** Counts each alias as all that it stands for, since whoever walks the document meets that much. */
function checkExtent(document: unknown): void {
  let left: number = LIMITS.values;
  const walk = (value: unknown, depth: number): void => {
    if (--left < 0)
      throw tooLarge(`has more than ${LIMITS.values.toLocaleString('en')} values, with its aliases expanded`);
    if (typeof value !== 'object' || value === null) return;
    if (depth > LIMITS.depth) throw tooLarge(`is nested more than ${LIMITS.depth} levels deep`);
    for (const inner of Array.isArray(value) ? value : Object.values(value)) walk(inner, depth + 1);
  };
  walk(document, 1);
}

function parseYaml(text: string): unknown {
  const limits = { maxDepth: LIMITS.depth + 1, maxTotalMergeKeys: LIMITS.values };
  try {
    return load(text, { schema: CORE_SCHEMA.withTags(mergeTag), json: true, ...limits });
  } catch (error) {
    const { reason = String(error), mark } = error as { reason?: string; mark?: { line: number; column: number } };
    if (reason.includes('maxDepth')) throw tooLarge(`is nested more than ${LIMITS.depth} levels deep`);
    const place = mark ? ` at line ${mark.line + 1}, column ${mark.column + 1}` : '';
    throw new Unreadable(`It is neither JSON nor YAML${place}: ${reason}.`);
  }
}

/** Reads JSON or YAML. JSON is YAML too, whose reader is slower but says where a fault is. */
export function parseDocument(text: string): unknown {
  let document: unknown;
  try {
    document = JSON.parse(text);
  } catch {
    document = parseYaml(text);
  }
  checkExtent(document);
  return document;
}
