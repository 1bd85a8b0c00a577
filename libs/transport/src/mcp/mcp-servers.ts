/* eslint-disable @typescript-eslint/no-deprecated -- McpServer would register every tool again for each request. */
import { Server, type CallToolResult } from '@modelcontextprotocol/server';
import { Injectable } from '@nestjs/common';
import type { Caller } from '@remit/identity';
import { Refusal, type Reply } from '@remit/kernel';
import { Access, Catalogue, Gateway } from '@remit/pipeline';
import { Config, VERSION } from '@remit/platform';
import { cutToFit, RESULT_CHARACTERS } from './cut.js';
import { refusalResult } from './mcp-refusal.js';
import { entryOf } from './tool-entries.js';

const IDENTITY = { name: 'remit', title: 'Remit', version: VERSION };

const INSTRUCTIONS = [
  "Remit holds this company's internal data and software. You act for one person, never with more than their authority.",
  'Every call is audited, and every change is kept as a version.',
  'A result with status "held" waits for a person: give them its url, then follow meta.next.',
  'Pass dry_run to see what a change would do, and idempotency_key to make a retry safe.',
  'A refusal names its cause and the next step.',
].join(' ');

/** What one MCP request is served with. */
export interface Visit {
  readonly caller: Caller;
  /** The workspace's slug, if a header names it. */
  readonly workspace?: string;
  /** Gives the signal that fires when the client hangs up. */
  readonly gone?: () => AbortSignal;
}

/** Makes the protocol server for one request. It is the SDK's low-level one, which costs nothing for each tool. */
@Injectable()
export class McpServers {
  constructor(
    private readonly config: Config,
    private readonly catalogue: Catalogue,
    private readonly access: Access,
    private readonly gateway: Gateway,
  ) {}

  serverFor({ caller, workspace, gone }: Visit): Server {
    const server = new Server(IDENTITY, { capabilities: { tools: { listChanged: true } }, instructions: INSTRUCTIONS });

    server.setRequestHandler('tools/list', async () => ({
      tools: (await this.access.offers(caller)).map((offer) => entryOf(offer, caller.seats.length > 1)),
    }));

    server.setRequestHandler('tools/call', async ({ params }, { mcpReq }) => {
      const { waitMs } = this.config;
      const progressToken = mcpReq._meta?.progressToken;
      const onHeld = (url: string): void => {
        if (progressToken === undefined) return;
        const progress = { progressToken, progress: 0, message: `Waiting for a person at ${url}` };
        mcpReq.notify({ method: 'notifications/progress', params: progress }).catch(() => undefined);
      };
      const outcome = await this.gateway.call(
        { caller, workspace, tool: params.name, params: params.arguments ?? {} },
        { heldMs: waitMs, execMs: waitMs, signal: gone ?? (() => mcpReq.signal), onHeld },
      );
      return outcome instanceof Refusal ? refusalResult(outcome) : this.resultOf(outcome);
    });
    return server;
  }

  private resultOf(whole: Reply): CallToolResult {
    let reply = whole;
    let text = JSON.stringify(reply);
    if (text.length > RESULT_CHARACTERS && reply.status === 'done') {
      const { data, notes } = cutToFit(reply.data);
      const rest = this.catalogue.find(reply.meta.tool)?.spec.whenCut ?? 'Ask for less, such as a smaller per_page.';
      const cut = `Cut to fit: ${notes}. Never write a shortened value back. ${rest} REST returns results whole.`;
      reply = { ...reply, data, meta: { ...reply.meta, cut } };
      text = JSON.stringify(reply);
    }
    return { content: [{ type: 'text', text }], structuredContent: reply };
  }
}
