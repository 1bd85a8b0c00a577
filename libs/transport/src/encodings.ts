import type { CataloguedTool } from '@remit/pipeline';

const COMMA = Buffer.from(',');

const encodings = new WeakMap<CataloguedTool, Map<string, Buffer>>();

/**
 * A piece of JSON about a tool, written once. Writing the whole catalogue anew would be most of a listing's time.
 * @param variant All that the piece depends on besides the tool.
 */
export function encodedOnce(tool: CataloguedTool, variant: string, write: () => string): Buffer {
  return encodings.getOrInsertComputed(tool, () => new Map()).getOrInsertComputed(variant, () => Buffer.from(write()));
}

/** A tag for JSON text in which each list of encoded pieces gets commas between them. */
export function spliced(texts: TemplateStringsArray, ...parts: readonly (string | readonly Buffer[])[]): Buffer {
  const bytesOf = (part: string | readonly Buffer[] = ''): Buffer[] =>
    typeof part === 'string' ? [Buffer.from(part)] : part.flatMap((piece) => [COMMA, piece]).slice(1);
  return Buffer.concat(texts.flatMap((text, index) => [Buffer.from(text), ...bytesOf(parts[index])]));
}

/** An object's members as JSON, without its braces. */
export const membersOf = (object: object): string => JSON.stringify(object).slice(1, -1);
