import type { CallToolResult } from '@modelcontextprotocol/server';
import { Injectable } from '@nestjs/common';
import { Refusal, type Reply } from '@remit/kernel';
import { Catalogue } from '@remit/pipeline';
import { cutToFit, RESULT_CHARACTERS } from './cut.js';
import { refusalResult } from './mcp-refusal.js';

/** Replies in MCP's form, cut to fit a model's context. */
@Injectable()
export class Results {
  constructor(private readonly catalogue: Catalogue) {}

  of(outcome: Reply | Refusal): CallToolResult {
    if (outcome instanceof Refusal) return refusalResult(outcome);
    const whole = JSON.stringify(outcome);
    const reply = whole.length > RESULT_CHARACTERS ? this.cut(outcome) : outcome;
    return {
      content: [{ type: 'text', text: reply === outcome ? whole : JSON.stringify(reply) }],
      structuredContent: reply,
    };
  }

  private cut(reply: Reply): Reply {
    if (reply.status !== 'done') return reply;
    const { data, notes } = cutToFit(reply.data);
    const rest = this.catalogue.find(reply.meta.tool)?.spec.whenCut ?? 'Ask for less, such as a smaller per_page.';
    const cut = `Cut to fit: ${notes}. Never write a shortened value back. ${rest} REST returns results whole.`;
    return { ...reply, data, meta: { ...reply.meta, cut } };
  }
}
