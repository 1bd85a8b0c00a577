import type { Actor, Answer } from '@remit/testing';
import { Pool } from 'undici';
import { exchange } from './exchange.js';

export const CONNECTIONS = 32;

export type Driver = <Data>(tool: string, params: object) => Promise<Data>;

interface Wire {
  readonly request: (tool: string, params: object) => { path: string; headers: Record<string, string>; body: object };
  readonly answer: (text: string) => Answer;
}

const MODERN = {
  'io.modelcontextprotocol/protocolVersion': '2026-07-28',
  'io.modelcontextprotocol/clientCapabilities': {},
  'io.modelcontextprotocol/clientInfo': { name: 'bench', version: '1' },
};

function mcp(version: string, _meta?: object): Wire {
  return {
    request: (name, params) => ({
      path: '/mcp',
      headers: {
        accept: 'application/json, text/event-stream',
        'mcp-protocol-version': version,
        ...(_meta && { 'mcp-method': 'tools/call', 'mcp-name': name }),
      },
      body: { jsonrpc: '2.0', id: 1, method: 'tools/call', params: { name, arguments: params, _meta } },
    }),
    answer: (text) =>
      (JSON.parse(text.slice(text.indexOf('{'))) as { result: { structuredContent: Answer } }).result.structuredContent,
  };
}

export const WIRES: Record<string, Wire> = {
  'MCP 2026': mcp('2026-07-28', MODERN),
  'MCP 2025': mcp('2025-11-25'),
  REST: {
    request: (tool, body) => ({ path: `/api/v1/${tool}`, headers: {}, body }),
    answer: (text) => JSON.parse(text) as Answer,
  },
};

/** Speaks a protocol with no SDK, since the load shares its cores with the server. It throws unless a call is done. */
export function driverFor(actor: Actor, wire: Wire): Driver {
  const pool = new Pool(actor.origin, { connections: CONNECTIONS });
  return async <Data>(tool: string, params: object) => {
    const { path, headers, body } = wire.request(tool, params);
    const { text } = await exchange(pool, {
      ...{ method: 'POST', path, body: JSON.stringify(body) },
      headers: { ...actor.headers, 'content-type': 'application/json', ...headers },
    });
    const answer = wire.answer(text) as Answer | undefined;
    if (answer?.status !== 'done') throw new Error(`${tool} failed: ${text.slice(0, 500)}`);
    return answer.data as Data;
  };
}
