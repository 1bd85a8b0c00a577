import { createMcpHandler } from '@modelcontextprotocol/server';
import { All, Controller, Req, Res } from '@nestjs/common';
import { authenticated, type Authenticated } from '@remit/identity';
import { checkStorable, isJsonArray, isJsonObject, Refusal, type JsonObject } from '@remit/kernel';
import { Gateway } from '@remit/pipeline';
import { Config } from '@remit/platform';
import type { Request, Response } from 'express';
import { closed, readJson } from '../http/exchange.js';
import { Questions } from './asking/questions.js';
import { DirectCalls } from './direct-calls.js';
import { newSessionId, sessionOf } from './legacy-session.js';
import { Listeners } from './listeners.js';
import { sendMcpRefusal } from './mcp-refusal.js';
import { McpServers } from './mcp-servers.js';
import { ToolLists } from './tool-lists.js';
import type { Visit } from './visit.js';
import { sendWebResponse, toWebRequest } from './web-bridge.js';

const BATCH_LIMIT = 100;

function checkBody(body: unknown): void {
  if (body === undefined) throw new Refusal('invalid', 'The body is empty. Send a JSON-RPC message.');
  if (isJsonArray(body) && body.length > BATCH_LIMIT) {
    throw new Refusal('too_large', `A batch takes at most ${BATCH_LIMIT} messages. Split it.`);
  }
  // A tool's arguments are checked in the pipeline, where the refusal is audited under the tool's name.
  for (const message of [body].flat())
    if (!isJsonObject(message) || message.method !== 'tools/call') checkStorable(message);
}

/** One stateless endpoint for protocol 2026-07-28 and for the 2025 revisions. */
@Controller('mcp')
export class McpController {
  constructor(
    private readonly config: Config,
    private readonly servers: McpServers,
    private readonly direct: DirectCalls,
    private readonly lists: ToolLists,
    private readonly listeners: Listeners,
    private readonly questions: Questions,
    private readonly gateway: Gateway,
  ) {}

  @All()
  async serve(@Req() request: Request, @Res() response: Response): Promise<void> {
    const caller = authenticated(request);
    const workspace = request.get('remit-workspace');
    try {
      const visit: Visit = {
        caller: () => Promise.resolve(caller),
        workspace,
        tools: this.selection(request),
        gone: () => closed(response),
      };
      if (request.method === 'POST') return await this.post(caller, visit, request, response);
      if (request.method !== 'GET' || !request.headers.accept?.includes('text/event-stream')) {
        return void response.set('allow', 'GET, POST').status(405).end();
      }
      this.listeners.openLegacyStream(
        caller,
        { ...visit, session: sessionOf(request.get('mcp-session-id')) },
        response,
      );
    } catch (error) {
      if (response.headersSent) throw error;
      sendMcpRefusal(response, await this.gateway.turnAway({ caller, workspace, tool: '' }, error));
    }
  }

  private selection({ url, headers }: Request): string[] {
    if (headers.origin !== undefined && !this.config.origins.has(headers.origin)) {
      throw new Refusal('forbidden', 'Pages of other origins may not call this server.');
    }
    return url.includes('?') ? this.lists.selectionIn(new URL(url, this.config.publicUrl).searchParams) : [];
  }

  private async post(caller: Authenticated, visit: Visit, request: Request, response: Response): Promise<void> {
    let body = await readJson(request, response);
    checkBody(body);
    const message: JsonObject = isJsonObject(body) ? body : {};
    if (await this.direct.serve(message, visit, request, response)) return;
    const { method, id } = message;
    if (method === 'initialize') response.setHeader('mcp-session-id', newSessionId(message.params));
    // The only requests that we send to a 2025 client are questions, so a response is an answer to one.
    if (method === undefined && typeof id === 'string') await this.questions.settle(caller, id, message.result);

    // A handler of its own gives each listener an event bus of its own, so no tenant hears another's.
    const handler = createMcpHandler(({ era }) =>
      this.servers.serverFor(
        era === 'legacy' ? { ...visit, session: sessionOf(request.get('mcp-session-id')) } : visit,
      ),
    );
    if (method === 'subscriptions/listen') body = await this.listeners.feed(handler, message, caller, visit, response);
    await sendWebResponse(
      await handler.fetch(toWebRequest(request, this.config.publicUrl), { parsedBody: body }),
      response,
    );
  }
}
