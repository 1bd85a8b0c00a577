import {
  inputRequired,
  INVALID_PARAMS,
  ProtocolError,
  type CallToolRequestParams,
  type CallToolResult,
  type ClientCapabilities,
  type InputRequiredResult,
  type JSONRPCMessage,
  type ProgressToken,
} from '@modelcontextprotocol/server';
import { Injectable } from '@nestjs/common';
import type { Caller } from '@remit/identity';
import { Refusal, type Reply } from '@remit/kernel';
import { Gateway, Outcomes, type Patience } from '@remit/pipeline';
import { Config } from '@remit/platform';
import { Questions, type HeldReply, type Question } from './asking/questions.js';
import { Results } from './results.js';
import { Surface } from './surface.js';
import type { Visit } from './visit.js';

/** The key of our one input request. */
const APPROVAL = 'approval';

/** One `tools/call`, and the way back to its client. */
export interface Exchange {
  readonly visit: Visit;
  /** Set on a client's retry with the response to a question. */
  readonly retry?: { readonly state: string; readonly responses: Readonly<Record<string, unknown>> };
  readonly elicitation: ClientCapabilities['elicitation'];
  /** Writes a message on this call's own stream. */
  readonly send: (message: JSONRPCMessage) => void;
}

@Injectable()
export class ToolCalls {
  constructor(
    private readonly config: Config,
    private readonly gateway: Gateway,
    private readonly outcomes: Outcomes,
    private readonly questions: Questions,
    private readonly results: Results,
    private readonly surface: Surface,
  ) {}

  async call(
    { name, arguments: params = {}, _meta }: CallToolRequestParams,
    exchange: Exchange,
  ): Promise<CallToolResult | InputRequiredResult> {
    const { visit, retry, elicitation } = exchange;
    const caller = await visit.caller();
    const patience = this.patienceOf(exchange, _meta?.progressToken);
    if (retry) return this.results.of(await this.resume(caller, retry, patience));

    const began = Date.now();
    const call = { caller, workspace: visit.workspace, tool: name, params };
    const outcome = await this.gateway.call(call, elicitation ? { ...patience, heldMs: 0 } : patience);
    // A tool that waits by itself has used the time up, and its caller has been asked before.
    const left = this.config.waitMs - (Date.now() - began);
    if (!elicitation || outcome instanceof Refusal || outcome.status !== 'held' || left <= 0)
      return this.results.of(outcome);

    // The call is stored by now, so a question that cannot be posed must not hide its handle.
    const question = await this.questions.pose(caller, outcome, elicitation).catch(() => undefined);
    if (question && !visit.session) {
      const ask =
        question.params.mode === 'url'
          ? inputRequired.elicitUrl(question.params)
          : inputRequired.elicit(question.params);
      return inputRequired({ inputRequests: { [APPROVAL]: ask }, requestState: question.id });
    }
    const wait = (): Promise<Reply | Refusal> =>
      this.await(caller, outcome, { ...patience, heldMs: left, execMs: left });
    return this.results.of(await (question ? this.askMeanwhile(question, exchange, wait) : wait()));
  }

  /** The client's retry with the response to a question. From here on it is a wait for the held call. */
  private async resume(
    caller: Caller,
    { state, responses }: NonNullable<Exchange['retry']>,
    patience: Patience,
  ): Promise<Reply | Refusal> {
    const reply = await this.questions.settle(caller, state, responses[APPROVAL]);
    if (!reply)
      throw new ProtocolError(INVALID_PARAMS, 'This requestState is used up or not yours. Make the call again.');
    const wait = {
      caller,
      workspace: reply.meta.workspace ?? undefined,
      tool: this.surface.heldWait,
      params: { id: reply.held.id },
    };
    const outcome = await this.gateway.call(wait, patience);
    // Where the workspace withholds that tool, the call still stands and its handle is all that we may give.
    return outcome instanceof Refusal && outcome.code === 'unknown_tool' ? reply : outcome;
  }

  /** A 2025 client answers in a request of its own, which any replica may get. So nothing here awaits that response. */
  private async askMeanwhile(
    { id, params }: Question,
    { send }: Exchange,
    wait: () => Promise<Reply | Refusal>,
  ): Promise<Reply | Refusal> {
    const byUrl = params.mode === 'url';
    send({
      jsonrpc: '2.0',
      id,
      method: 'elicitation/create',
      params: { ...params, ...(byUrl && { elicitationId: id }) },
    });
    const outcome = await wait();
    if (outcome instanceof Refusal || outcome.status !== 'held') {
      if (byUrl) send({ jsonrpc: '2.0', method: 'notifications/elicitation/complete', params: { elicitationId: id } });
      else
        send({
          jsonrpc: '2.0',
          method: 'notifications/cancelled',
          params: { requestId: id, reason: 'It has been answered.' },
        });
    }
    return outcome;
  }

  private await(caller: Caller, reply: HeldReply, patience: Patience): Promise<Reply | Refusal> {
    const seat = caller.seats.find(({ workspace }) => workspace.slug === reply.meta.workspace);
    return seat ? this.outcomes.await(seat.workspace.id, reply, patience) : Promise.resolve(reply);
  }

  private patienceOf({ visit, send }: Exchange, progressToken: ProgressToken | undefined): Patience {
    let reached = -1;
    const report = (progress: number, message?: string): void => {
      // The protocol wants each notification to be further than the last.
      if (progressToken === undefined || progress <= reached) return;
      reached = progress;
      send({
        jsonrpc: '2.0',
        method: 'notifications/progress',
        params: { progressToken, progress, total: 100, message },
      });
    };
    return {
      heldMs: this.config.waitMs,
      execMs: this.config.waitMs,
      signal: visit.gone,
      onHeld: (url) => report(0, `Waiting for a person at ${url}`),
      onProgress: (fraction) => report(Math.floor(fraction * 100)),
    };
  }
}
