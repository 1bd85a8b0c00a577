import { createMcpHandler, type McpHttpHandler } from '@modelcontextprotocol/server';
import { All, Controller, Req, Res } from '@nestjs/common';
import type { Signal } from '@remit/database';
import { authenticated } from '@remit/identity';
import { checkStorable, isJsonArray, isJsonObject, quote, Refusal } from '@remit/kernel';
import { Gateway } from '@remit/pipeline';
import { Config } from '@remit/platform';
import type { Request, Response } from 'express';
import { closed, openEventStream, readJson } from '../http/exchange.js';
import { Streams } from '../streams.js';
import { sendMcpRefusal } from './mcp-refusal.js';
import { McpServers, type Visit } from './mcp-servers.js';
import { sendWebResponse, toWebRequest } from './web-bridge.js';

const BATCH_LIMIT = 100;

const changesTools = ({ topic }: Signal): boolean => topic === 'access' || topic === 'missed';

const methodOf = (body: unknown): unknown => (isJsonObject(body) ? body.method : undefined);

function checkBody(body: unknown): void {
  if (body === undefined) throw new Refusal('invalid', 'The body is empty. Send a JSON-RPC message.');
  if (isJsonArray(body) && body.length > BATCH_LIMIT) {
    throw new Refusal('too_large', `A batch takes at most ${BATCH_LIMIT} messages. Split it.`);
  }
  // A tool's arguments are checked in the pipeline, where the refusal is audited under the tool's name.
  for (const message of [body].flat()) if (methodOf(message) !== 'tools/call') checkStorable(message);
}

/** One stateless endpoint for protocol 2026-07-28 and for the 2025 revisions. */
@Controller('mcp')
export class McpController {
  constructor(
    private readonly config: Config,
    private readonly servers: McpServers,
    private readonly streams: Streams,
    private readonly gateway: Gateway,
  ) {}

  @All()
  async serve(@Req() request: Request, @Res() response: Response): Promise<void> {
    const visit: Visit = {
      caller: authenticated(request),
      workspace: request.get('remit-workspace'),
      gone: () => closed(response),
    };
    let body: unknown;
    try {
      this.checkRequest(request);
      if (request.method === 'GET') return this.openLegacyStream(request, response);
      if (request.method === 'POST') checkBody((body = await readJson(request, response)));
    } catch (error) {
      return sendMcpRefusal(response, await this.gateway.turnAway({ ...visit, tool: '' }, error));
    }

    // A handler of its own gives each listener an event bus of its own, so no tenant hears another's.
    const handler = createMcpHandler(() => this.servers.serverFor(visit));
    if (methodOf(body) === 'subscriptions/listen') this.feed(handler, request, response);
    const answer = await handler.fetch(toWebRequest(request, this.config.publicUrl), { parsedBody: body });
    await sendWebResponse(answer, response);
  }

  private checkRequest({ url, headers }: Request): void {
    if (headers.origin !== undefined && !this.config.origins.has(headers.origin)) {
      throw new Refusal('forbidden', 'Pages of other origins may not call this server.');
    }
    const [option] = url.includes('?') ? new URL(url, this.config.publicUrl).searchParams.keys() : [];
    if (option !== undefined) throw new Refusal('invalid', `Unknown query parameter ${quote(option)}. Remove it.`);
  }

  private feed(handler: McpHttpHandler, request: Request, response: Response): void {
    this.streams.attach(authenticated(request), response, {
      onSignal: (signal) => changesTools(signal) && handler.notify.toolsChanged(),
      end: () => void handler.close(),
    });
  }

  /** A 2025 client hears of changes only on a GET stream, which the SDK's stateless serving does not offer. */
  private openLegacyStream(request: Request, response: Response): void {
    if (!request.headers.accept?.includes('text/event-stream'))
      return void response.set('allow', 'POST').status(405).end();
    this.streams.attach(authenticated(request), response, {
      onSignal: (signal) =>
        changesTools(signal) && send({ jsonrpc: '2.0', method: 'notifications/tools/list_changed' }),
      end: () => response.end(),
    });
    const send = openEventStream(response);
  }
}
