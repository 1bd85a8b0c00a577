import { Readable } from 'node:stream';
import type { Mask } from './mask.js';

/** One request on the wire. The names of its headers are in lower case. */
export interface Hop {
  readonly url: URL;
  readonly method: string;
  readonly headers: Readonly<Record<string, string>>;
  readonly body?: string | Uint8Array | Readable;
}

const REDIRECTS = [301, 302, 303, 307, 308];
const FOR_ANY_HOST = ['accept', 'accept-encoding', 'accept-language', 'content-type', 'range', 'user-agent'];

/**
 * The request that a reply redirects to, or nothing if the reply stands.
 * @param mask Given if the request carries secrets, none of which goes on to another origin.
 */
export function redirected(hop: Hop, status: number, location: unknown, mask?: Mask): Hop | undefined {
  if (!REDIRECTS.includes(status) || typeof location !== 'string' || !URL.canParse(location, hop.url.href)) {
    return undefined;
  }
  const url = new URL(location, hop.url);
  const becomesGet = status === 303 ? hop.method !== 'HEAD' : status < 303 && hop.method === 'POST';
  const { method, body } = becomesGet ? { method: 'GET', body: undefined } : hop;
  if (body instanceof Readable) return undefined;
  const headers = Object.entries(hop.headers).filter(([name]) => !becomesGet || !name.startsWith('content-'));
  if (url.origin === hop.url.origin) return { url, method, body, headers: Object.fromEntries(headers) };

  const isClean = (text: string): boolean => !mask || mask.over(text) === text;
  if (!isClean(location) || !isClean(url.href) || (mask && body?.length)) return undefined;
  const kept = headers.filter(([name, value]) => FOR_ANY_HOST.includes(name) && isClean(value));
  return { url, method, body, headers: Object.fromEntries(kept) };
}
