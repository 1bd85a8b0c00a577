import { INTERNAL_ERROR, INVALID_REQUEST, isJSONRPCRequest, type CallToolResult } from '@modelcontextprotocol/server';
import type { Refusal } from '@remit/kernel';
import type { Response } from 'express';
import { sendJson } from '../http/exchange.js';

/** Text only: a 2025 client checks structured content against the output schema even when the call failed. */
export function refusalResult(refusal: Refusal): CallToolResult {
  return { isError: true, content: [{ type: 'text', text: JSON.stringify(refusal) }] };
}

/** Refuses a request that never reached the protocol layer. A tool call still gets its refusal as a result. */
export function sendMcpRefusal(response: Response, refusal: Refusal, body?: unknown): void {
  const request = isJSONRPCRequest(body) ? body : undefined;
  if (request?.method === 'tools/call') {
    const result = { ...refusalResult(refusal), resultType: 'complete' };
    return sendJson(response, 200, { jsonrpc: '2.0', id: request.id, result });
  }
  const code = refusal.status >= 500 ? INTERNAL_ERROR : INVALID_REQUEST;
  const error = { code, message: refusal.message, data: refusal };
  sendJson(response, refusal.code === 'invalid' ? 400 : refusal.status, {
    jsonrpc: '2.0',
    id: request?.id ?? null,
    error,
  });
}
