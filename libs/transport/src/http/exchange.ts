import { renewProof } from '@remit/identity';
import { LIMITS, parseJson, Refusal } from '@remit/kernel';
import express, { type Request, type Response } from 'express';
import { makeRoomFor } from './body-room.js';

const readBytes = express.raw({ type: () => true, limit: LIMITS.bodyBytes });
const utf8 = new TextDecoder('utf-8', { fatal: true });

const tooLarge = (): Refusal =>
  new Refusal('too_large', `The body is larger than ${LIMITS.bodyBytes / 2 ** 20} MB. Split the call.`);

function bytesOf(request: Request, response: Response): Promise<Buffer | undefined> {
  return new Promise((resolve, reject) => {
    readBytes(request, response, (error?: Error & { status?: number }) => {
      if (!error) resolve(request.body as Buffer | undefined);
      else
        reject(
          error.status === 413 ? tooLarge() : new Refusal('invalid', `The body cannot be read: ${error.message}.`),
        );
    });
  });
}

/** The request's JSON body, or nothing if it has none. */
export async function readJson(request: Request, response: Response): Promise<unknown> {
  const declared = Number(request.headers['content-length'] ?? 0);
  if (declared > LIMITS.bodyBytes) throw tooLarge();
  makeRoomFor(declared, request, response);
  const bytes = await bytesOf(request, response);
  // A body that comes in chunks, or compressed, shows its size only now.
  makeRoomFor((bytes?.length ?? 0) - declared, request, response);
  await renewProof(request);
  if (!bytes?.length) return undefined;
  let text: string;
  try {
    text = utf8.decode(bytes);
  } catch {
    throw new Refusal('invalid', 'The body is not UTF-8. Encode it as UTF-8.');
  }
  return parseJson(text, 'The body');
}

export const PRIVATE_HEADERS = { 'cache-control': 'no-store', 'x-content-type-options': 'nosniff' };

export function sendJson(response: Response, status: number, body: unknown): void {
  sendEncoded(response, status, JSON.stringify(body));
}

export function sendEncoded(response: Response, status: number, json: string | Buffer): void {
  response
    .writeHead(status, {
      ...PRIVATE_HEADERS,
      'content-type': 'application/json; charset=utf-8',
      'content-length': Buffer.byteLength(json),
    })
    .end(json);
}

export function sendRefusal(response: Response, refusal: Refusal): void {
  const passes = refusal.code === 'rate_limited' || refusal.code === 'unavailable';
  if (passes && !response.hasHeader('retry-after')) response.setHeader('retry-after', '1');
  sendJson(response, refusal.status, refusal);
}

/** A signal that fires when the response is over, such as when the client hangs up. */
export function closed(response: Response): AbortSignal {
  const controller = new AbortController();
  if (response.closed) controller.abort();
  else response.once('close', () => controller.abort());
  return controller.signal;
}

/** Starts a stream of server-sent events, and returns the function that sends one. */
export function openEventStream(response: Response): (data: object) => void {
  response.writeHead(200, { ...PRIVATE_HEADERS, 'content-type': 'text/event-stream', 'x-accel-buffering': 'no' });
  const write = (frame: string): void => void (response.writableEnded || response.write(frame));
  const heartbeat = setInterval(() => write(':\n\n'), 15_000);
  response.once('close', () => clearInterval(heartbeat));
  write(':\n\n');
  return (data) => write(`event: message\ndata: ${JSON.stringify(data)}\n\n`);
}
