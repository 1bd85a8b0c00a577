import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Actor, Answer } from '@remit/testing';
import type { Journal } from './journal.js';

const GIVE_UP_MS = 300_000;
const RETRY_MS = 200;

interface McpResult {
  readonly result?: { readonly structuredContent?: Answer; readonly content: readonly { readonly text: string }[] };
}

async function overMcp(actor: Actor, name: string, params: object): Promise<Answer> {
  const response = await actor
    .with({ accept: 'application/json, text/event-stream', 'mcp-protocol-version': '2025-11-25' })
    .fetch('/mcp', {
      method: 'POST',
      body: JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/call', params: { name, arguments: params } }),
    });
  const text = await response.text();
  const body = JSON.parse(text.slice(text.indexOf('{'))) as McpResult & Answer;
  if (!body.result) return body;
  return body.result.structuredContent ?? (JSON.parse(body.result.content[0]?.text ?? '') as Answer);
}

export interface Done<Data> {
  readonly data: Data;
  readonly correlationId: string;
}

export function done<Data>(answer: Answer): Done<Data> {
  if (answer.status !== 'done' || !answer.meta) throw new Error(`A call did not succeed: ${JSON.stringify(answer)}`);
  return { data: answer.data as Data, correlationId: answer.meta.correlation_id };
}

/** Calls as the docs tell a program to: with a key, again after a passing refusal or a dropped line, on any replica. */
export class Client {
  private attempts = 0;

  constructor(
    private readonly replicas: readonly Actor[],
    private readonly journal: Journal,
    private readonly wire: 'REST' | 'MCP' = 'REST',
  ) {}

  /** Makes a change. Returns its result, its refusal, or the handle of its held call. */
  async change(tool: string, params: object): Promise<Answer> {
    let answer = await this.call(tool, { ...params, idempotency_key: randomUUID() });
    const deadline = Date.now() + GIVE_UP_MS;
    while (answer.exec && Date.now() < deadline) answer = await this.call('exec_wait', { id: answer.exec.id });
    return answer;
  }

  async outcomeOfHeld(id: string): Promise<Answer> {
    const deadline = Date.now() + GIVE_UP_MS;
    let answer: Answer;
    do answer = await this.call('held_wait', { id });
    while ((answer.held ?? answer.exec) && Date.now() < deadline);
    return answer;
  }

  async call(tool: string, params: object): Promise<Answer> {
    const deadline = Date.now() + GIVE_UP_MS;
    for (;;) {
      const answer = await this.attempt(tool, params);
      if (answer && !this.passes(tool, answer)) return answer;
      if (Date.now() > deadline) throw new Error(`${tool} never came through: ${JSON.stringify(answer)}`);
      this.journal.retries.add(answer?.error ?? 'no answer');
      await sleep(RETRY_MS);
    }
  }

  private passes(tool: string, { error, retryable, message = '' }: Answer): boolean {
    if (error === 'internal') this.journal.surprises.push(`${tool} ended in internal.`);
    return retryable === true || (error === 'outcome_unknown' && message.includes('same idempotency key'));
  }

  private async attempt(tool: string, params: object): Promise<Answer | undefined> {
    const actor = this.replicas[this.attempts++ % this.replicas.length];
    if (!actor) throw new Error('There is no replica to call.');
    return (this.wire === 'MCP' ? overMcp(actor, tool, params) : actor.call(tool, params)).catch(() => undefined);
  }
}
