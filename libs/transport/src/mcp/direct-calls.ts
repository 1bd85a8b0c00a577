import {
  classifyInboundRequest,
  CLIENT_CAPABILITIES_META_KEY,
  isJsonContentType,
  SERVER_INFO_META_KEY,
  SUPPORTED_PROTOCOL_VERSIONS,
  type CallToolRequestParams,
  type ClientCapabilities,
} from '@modelcontextprotocol/server';
import { Injectable } from '@nestjs/common';
import { isJsonObject, type JsonObject } from '@remit/kernel';
import type { Request, Response } from 'express';
import { membersOf, spliced } from '../encodings.js';
import { openEventStream, sendEncoded, sendJson } from '../http/exchange.js';
import { sessionOf } from './legacy-session.js';
import { IDENTITY } from './mcp-servers.js';
import { ToolCalls, type Exchange } from './tool-calls.js';
import { ToolLists } from './tool-lists.js';
import type { Visit } from './visit.js';

const MODERN = '2026-07-28';
const MODERN_RESULT = { resultType: 'complete', _meta: { [SERVER_INFO_META_KEY]: IDENTITY } };
const MODERN_LIST = { ...MODERN_RESULT, ttlMs: 0, cacheScope: 'private' };

function isPlain(params: unknown): params is CallToolRequestParams {
  if (!isJsonObject(params)) return false;
  const { name, arguments: given = {}, _meta = {}, ...unusual } = params;
  return typeof name === 'string' && isJsonObject(given) && isJsonObject(_meta) && Object.keys(unusual).length === 0;
}

/** The era of a request whose headers are all in order, as the SDK classifies it. */
function eraOf(request: Request, body: JsonObject, name?: string): 'modern' | 'legacy' | undefined {
  const [accept = '', version] = [request.get('accept'), request.get('mcp-protocol-version')];
  const accepts = accept.includes('application/json') && accept.includes('text/event-stream');
  if (!accepts || !isJsonContentType(request.get('content-type'))) return undefined;
  const [mcpMethodHeader, mcpNameHeader] = [request.get('mcp-method'), request.get('mcp-name')];
  const { kind } = classifyInboundRequest({
    httpMethod: 'POST',
    protocolVersionHeader: version,
    mcpMethodHeader,
    mcpNameHeader,
    body,
  });
  if (kind === 'modern')
    return version === MODERN && mcpMethodHeader === body.method && mcpNameHeader === name ? kind : undefined;
  return kind === 'legacy' && version !== undefined && SUPPORTED_PROTOCOL_VERSIONS.includes(version) ? kind : undefined;
}

/**
 * The short way for a well-formed `tools/call` or `tools/list`. A protocol server and web streams for each request cost more than
 * the governed call itself. Whatever is at all unusual, and so every protocol error, is left to the SDK.
 */
@Injectable()
export class DirectCalls {
  constructor(
    private readonly calls: ToolCalls,
    private readonly lists: ToolLists,
  ) {}

  /** Returns false, having done nothing, for a request that is the SDK's. */
  async serve(body: JsonObject, given: Visit, request: Request, response: Response): Promise<boolean> {
    const { id, method, params } = body;
    if (method === 'tools/list' && id !== undefined) return this.list(body, given, request, response);
    if (method !== 'tools/call' || id === undefined || !isPlain(params)) return false;
    const era = eraOf(request, body, params.name);
    if (!era) return false;

    // The answer is plain JSON, unless something has to be said before it.
    const stream: { send?: (message: object) => void } = {};
    const session = era === 'legacy' ? sessionOf(request.get('mcp-session-id')) : undefined;
    const capabilities = params._meta?.[CLIENT_CAPABILITIES_META_KEY] as ClientCapabilities | undefined;
    const exchange: Exchange = {
      visit: { ...given, session },
      elicitation: (session ?? capabilities)?.elicitation,
      send: (message) => (stream.send ??= openEventStream(response))(message),
    };
    const result = await this.calls.call(params, exchange);
    const answer = { jsonrpc: '2.0', id, result: { ...(era === 'modern' && MODERN_RESULT), ...result } };
    if (stream.send) {
      stream.send(answer);
      response.end();
    } else {
      sendJson(response, 200, answer);
    }
    return true;
  }

  private async list(body: JsonObject, visit: Visit, request: Request, response: Response): Promise<boolean> {
    const { id, params = {} } = body;
    const era = isJsonObject(params) && Object.keys(params).every((key) => key === '_meta') && eraOf(request, body);
    if (!era) return false;
    const [head, tools] = [membersOf({ jsonrpc: '2.0', id }), await this.lists.encoded(visit)];
    const modern = era === 'modern' ? `${membersOf(MODERN_LIST)},` : '';
    sendEncoded(response, 200, spliced`{${head},"result":{${modern}"tools":[${tools}]}}`);
    return true;
  }
}
