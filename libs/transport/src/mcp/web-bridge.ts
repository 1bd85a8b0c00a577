import type { Request as NodeRequest, Response as NodeResponse } from 'express';
import { PRIVATE_HEADERS } from '../http/exchange.js';

const PROTOCOL_HEADER = /^(mcp-|accept$|content-type$)/;

/**
 * The request as the SDK wants it. The SDK's own adapter would copy the body, which was read already and travels
 * beside it, and would wire up an abort signal that few calls need.
 */
export function toWebRequest(request: NodeRequest, origin: string): Request {
  const headers = Object.entries(request.headers).flatMap(([name, value]): [string, string][] =>
    PROTOCOL_HEADER.test(name) ? [[name, String(value)]] : [],
  );
  return new Request(`${origin}/mcp`, { method: request.method, headers });
}

export async function sendWebResponse(answer: Response, response: NodeResponse): Promise<void> {
  response.writeHead(answer.status, { ...Object.fromEntries(answer.headers), ...PRIVATE_HEADERS });
  const reader: ReadableStreamDefaultReader<Uint8Array> | undefined = answer.body?.getReader();
  // Cancelling tells the SDK that the client has hung up.
  const cancel = (): void => void (response.writableEnded || reader?.cancel().catch(() => undefined));
  if (response.closed) cancel();
  else response.once('close', cancel);
  for (let chunk = await reader?.read(); chunk?.value; chunk = await reader?.read()) response.write(chunk.value);
  response.end();
}
