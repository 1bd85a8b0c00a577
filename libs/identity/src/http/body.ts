import { isJsonObject, parseJson, Refusal, type JsonObject } from '@remit/kernel';
import express, { type Request, type Response } from 'express';
import { renewProof } from './authenticated.js';

const MEGABYTES = 2;
const read = express.text({ type: () => true, limit: MEGABYTES * 2 ** 20 });

/** The body of a request that is no tool call. */
export function readText(request: Request, response: Response): Promise<string> {
  return new Promise((resolve, reject) => {
    read(request, response, (error?: Error & { status?: number }) => {
      if (!error) resolve(typeof request.body === 'string' ? request.body : '');
      else if (error.status === 413) reject(new Refusal('too_large', `The body is larger than ${MEGABYTES} MB.`));
      else reject(new Refusal('invalid', `The body cannot be read: ${error.message}.`));
    });
  });
}

export async function readForm(request: Request, response: Response): Promise<URLSearchParams> {
  const text = await readText(request, response);
  if (/\0|%00/.test(text)) throw new Refusal('invalid', 'The form holds a null character.');
  return new URLSearchParams(text);
}

export async function readObject(request: Request, response: Response): Promise<JsonObject> {
  const body = parseJson(await readText(request, response), 'The body');
  await renewProof(request);
  if (!isJsonObject(body)) throw new Refusal('invalid', 'The body must be a JSON object.');
  return body;
}
