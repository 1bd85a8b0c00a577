import { Unreadable, type Description, type Kind } from './description.js';
import { describeMcp } from './mcp.js';
import { describeOpenApi } from './openapi/openapi.js';
import { parseDocument, textIn } from './parse.js';

export interface Reading {
  readonly kind: Kind;
  readonly bytes: Uint8Array;
  /** The headers and query parameters that the connection sends by itself, each as `placeOf` names it. */
  readonly supplied: readonly string[];
}

async function read({ kind, bytes, supplied }: Reading): Promise<Description> {
  const text = textIn(bytes);
  if (text.trim() === '') throw new Unreadable('It is empty.');
  if (/^\s*<(!doctype|html)/i.test(text)) throw new Unreadable('At line 1 it is a web page. Give the file itself.');
  if (kind === 'graphql' || kind === 'shopify') {
    return (await import('./graphql/graphql.js')).describeGraphql(text, kind === 'shopify');
  }
  const document = parseDocument(text);
  return kind === 'mcp' ? describeMcp(document) : describeOpenApi(document, kind === 'stripe', supplied);
}

/** The operations that a file describes. It throws `Unreadable`. */
export async function describe(reading: Reading): Promise<Description> {
  const description = await read(reading);
  // These texts are another's, and are stored and shown.
  const storable = (text: string): string => text.slice(0, 1000).replaceAll('\0', '').toWellFormed();
  return {
    ...description,
    operations: description.operations.map((each) => ({ ...each, key: each.key.replaceAll('\0', '').toWellFormed() })),
    leftOut: description.leftOut.map((each) => ({
      ...each,
      operation: storable(each.operation),
      reason: storable(each.reason),
    })),
  };
}
