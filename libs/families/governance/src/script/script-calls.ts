import { createInterface } from 'node:readline';
import type { Readable, Writable } from 'node:stream';
import { checkStorable, isJsonObject, parseJson, Refusal, type JsonObject, type Reply } from '@remit/kernel';
import { Semaphore } from 'async-mutex';
import type { HeldCall } from './script.shapes.js';

export const SCRIPT_LIMITS = { calls: 10_000, atOnce: 8 };

type Make = (tool: string, params: unknown) => Promise<Reply | Refusal>;

function messageIn(line: string): JsonObject | undefined {
  try {
    const message = parseJson(line, 'A call');
    checkStorable(message);
    return isJsonObject(message) ? message : undefined;
  } catch (error) {
    // A script may write what it likes to its output, but a call that cannot be read would be awaited for ever.
    const id = /^\{"id":(\d+),/.exec(line)?.[1];
    if (id !== undefined) return { id: Number(id), unreadable: error };
    return line.startsWith('{"end":')
      ? { end: { error: `Its result cannot be kept. ${error instanceof Refusal ? error.message : ''}` } }
      : undefined;
  }
}

/** Remit's side of the talk with one running script. It trusts nothing that the script sends. */
export class ScriptCalls {
  made = 0;
  end: { result: unknown; error: string | null } | undefined;
  readonly held: HeldCall[] = [];
  private readonly turns = new Semaphore(SCRIPT_LIMITS.atOnce);
  private readonly underWay: Promise<unknown>[] = [];
  private over = false;

  constructor(
    private readonly script: string,
    private readonly make: Make,
  ) {}

  talk(input: Writable, output: Readable, stop: () => void): void {
    // A turn lasts until its answer is taken, so a script that reads none cannot have them pile up here.
    const send = (message: unknown): Promise<unknown> =>
      new Promise((resolve) => input.write(`${JSON.stringify(message)}\n`, resolve));
    void send(this.script);
    createInterface({ input: output }).on('line', (line) => {
      const { id, tool, params, unreadable, end } = messageIn(line) ?? {};
      if (this.end) return;
      if (isJsonObject(end)) {
        this.end = { result: end.result ?? null, error: typeof end.error === 'string' ? end.error : null };
      } else if (this.underWay.length === SCRIPT_LIMITS.calls) {
        this.end = { result: null, error: `A script makes at most ${SCRIPT_LIMITS.calls} calls.` };
      } else if (unreadable instanceof Refusal) {
        this.underWay.push(send({ id, failure: { code: unreadable.code, message: unreadable.message } }));
      } else if (typeof tool === 'string') {
        const answer = async (): Promise<unknown> => this.over || send({ id, ...(await this.outcomeOf(tool, params)) });
        this.underWay.push(this.turns.runExclusive(answer));
      }
      if (this.end) stop();
    });
  }

  /** Lets the calls that have begun end, and begins no more. */
  async close(): Promise<void> {
    this.over = true;
    await Promise.all(this.underWay);
  }

  private async outcomeOf(tool: string, params: unknown): Promise<object> {
    this.made += 1;
    const reply = await this.make(tool, params);
    if (reply instanceof Refusal) return { failure: { code: reply.code, message: `${tool}: ${reply.message}` } };
    if (reply.status === 'done') return { data: reply.data };
    if (reply.status === 'running') {
      return {
        failure: { code: 'running', ...reply.exec, message: `${tool} is still running, as exec ${reply.exec.id}.` },
      };
    }
    const { id, url } = reply.held;
    this.held.push({ tool, id, url });
    return { failure: { code: 'held', id, url, message: `${tool} is held for a person: ${url}` } };
  }
}
