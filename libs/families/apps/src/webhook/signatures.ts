import { createHmac, hash, timingSafeEqual } from 'node:crypto';
import type { IncomingHttpHeaders } from 'node:http';
import type { DeclaredWebhook } from '../manifest/manifest.js';

const TOLERANCE_SECONDS = 300;

export interface Delivery {
  readonly headers: IncomingHttpHeaders;
  readonly body: Buffer;
}

/** What a delivery says of itself, in one service's manner. All five sign with HMAC-SHA256. */
interface Claim {
  /** Any one may match, since a sender signs twice while it changes keys. */
  readonly signatures: readonly Buffer[];
  readonly id: () => unknown;
  /** What is signed before the body. */
  readonly prefix?: string;
  readonly seconds?: number;
  readonly key?: Buffer;
}

type Reader = (given: { header: (name: string) => string; body: Buffer; secret: string; own?: string }) => Claim;

function eventId(body: Buffer): unknown {
  try {
    return (JSON.parse(body.toString()) as { id?: unknown }).id;
  } catch {
    return undefined;
  }
}

const READERS: Record<DeclaredWebhook['verify'], Reader> = {
  stripe: ({ header, body }) => {
    const parts = new URLSearchParams(header('stripe-signature').replace(/\s*,\s*/g, '&'));
    const time = parts.get('t') ?? '';
    const signatures = parts.getAll('v1').map((text) => Buffer.from(text, 'hex'));
    return { signatures, prefix: `${time}.`, seconds: Number(time), id: () => eventId(body) };
  },
  shopify: ({ header }) => ({
    signatures: [Buffer.from(header('x-shopify-hmac-sha256'), 'base64')],
    id: () => header('x-shopify-webhook-id'),
  }),
  github: ({ header }) => ({
    signatures: [Buffer.from(header('x-hub-signature-256').replace(/^sha256=/, ''), 'hex')],
    id: () => header('x-github-delivery'),
  }),
  standard: ({ header, secret }) => {
    const part = (name: string): string => header(`webhook-${name}`) || header(`svix-${name}`);
    return {
      signatures: [...part('signature').matchAll(/v1,(\S+)/g)].map(([, text = '']) => Buffer.from(text, 'base64')),
      ...{ prefix: `${part('id')}.${part('timestamp')}.`, seconds: Number(part('timestamp')), id: () => part('id') },
      key: secret.startsWith('whsec_') ? Buffer.from(secret.slice(6), 'base64') : base64Or(secret),
    };
  },
  hmac: ({ header, own = 'x-signature' }) => {
    const text = header(own.toLowerCase()).replace(/^sha256=/, '');
    return { signatures: [Buffer.from(text, 'hex'), Buffer.from(text, 'base64')], id: () => header('x-webhook-id') };
  },
};

/** Decoding would drop the characters of a secret that is not base64, and leave a shorter key or none. */
function base64Or(secret: string): Buffer {
  const decoded = Buffer.from(secret, 'base64');
  return decoded.toString('base64') === secret ? decoded : Buffer.from(secret);
}

/** The delivery's id if its signature is right and recent. One that names no id goes by the hash of its body. */
export function verifiedId(
  { verify, header: own }: DeclaredWebhook,
  secret: string,
  { headers, body }: Delivery,
  nowMs = Date.now(),
): string | undefined {
  const header = (name: string): string => String(headers[name] ?? '');
  const { signatures, id, prefix = '', seconds, key = secret } = READERS[verify]({ header, body, secret, own });
  const expected = createHmac('sha256', key).update(prefix).update(body).digest();
  const signed = signatures.some((each) => each.length === expected.length && timingSafeEqual(each, expected));
  const recent = seconds === undefined || Math.abs(nowMs / 1000 - seconds) <= TOLERANCE_SECONDS;
  if (!signed || !recent) return undefined;
  const named = id();
  return typeof named === 'string' && /^[!-~]{1,200}$/.test(named) ? named : hash('sha256', body);
}
