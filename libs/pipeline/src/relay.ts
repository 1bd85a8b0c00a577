import { createHmac, hash, timingSafeEqual } from 'node:crypto';
import { deserialize, serialize } from 'node:v8';
import { Injectable, Logger } from '@nestjs/common';
import { Refusal, type RefusalBody, type Reply } from '@remit/kernel';
import { Config, Keyring } from '@remit/platform';
import type { CallRequest } from './request.js';

export const RELAY_PATH = 'relay';

const VALID_MS = 30_000;

/** The errors after which the runner cannot have seen the call. */
const NOT_SENT = /^(ECONNREFUSED|ENOTFOUND|EAI_AGAIN|EHOSTUNREACH|ENETUNREACH|UND_ERR_CONNECT_TIMEOUT)$/;

const TURNED_AWAY =
  'A call was refused at REMIT_RUNNER_URL. That must be the runner itself, with the same master key and the same time.';

const unreachable = (): Refusal => new Refusal('unavailable', 'The process that has the apps cannot be reached.');

/**
 * Carries a call that needs the apps' files from a replica to the runner. The caller goes with it, as the replica
 * has just authenticated them, and the runner governs and audits the call as any other.
 */
@Injectable()
export class Relay {
  /** Where this process sends such calls, if it does. */
  readonly runnerUrl: string | undefined;
  private readonly key: Buffer;

  constructor(
    private readonly config: Config,
    keyring: Keyring,
  ) {
    this.runnerUrl = config.hasRole('runner') ? undefined : config.settings.REMIT_RUNNER_URL;
    this.key = keyring.derive('relayed calls');
  }

  /** What comes back has been audited by the runner. What is thrown has not. */
  async send(call: CallRequest, correlationId: string): Promise<Reply | Refusal> {
    const body = serialize({ ...call, correlationId });
    const claim = `${Date.now() + VALID_MS}.${hash('sha256', body)}`;
    const headers = { host: new URL(this.config.publicUrl).host, authorization: `Relay ${claim}.${this.sign(claim)}` };
    const { request } = await import('undici');
    try {
      const answer = await request(new URL(RELAY_PATH, this.runnerUrl), { method: 'POST', headers, body });
      if (answer.statusCode === 401) Logger.error(TURNED_AWAY, undefined, 'Relay');
      if (answer.statusCode >= 400 && answer.statusCode < 500) throw await answer.body.dump().then(unreachable);
      if (answer.statusCode !== 200) throw await answer.body.dump().then(() => new Error('The runner failed.'));
      const outcome = (await answer.body.json()) as Reply | RefusalBody;
      return 'error' in outcome ? Refusal.from(outcome) : outcome;
    } catch (error) {
      if (error instanceof Refusal) throw error;
      if (error instanceof Error && 'code' in error && NOT_SENT.test(String(error.code))) throw unreachable();
      throw new Refusal('outcome_unknown', 'The line to the runner dropped. Repeat the call with its idempotency key.');
    }
  }

  /** The call in a request, if a replica signed it. The body is read only if it did. */
  async receive(authorization: string | undefined, read: () => Promise<Buffer>): Promise<CallRequest | undefined> {
    // A replica would pass it on again, and with a wrong REMIT_RUNNER_URL to itself.
    if (!this.config.hasRole('runner')) return undefined;
    const [, claim = '', until, digest, signature] =
      /^Relay ((\d+)\.(\w+))\.([\da-f]{64})$/.exec(authorization ?? '') ?? [];
    if (!signature || !timingSafeEqual(Buffer.from(signature), Buffer.from(this.sign(claim)))) return undefined;
    if (Number(until) < Date.now()) return undefined;
    const body = await read();
    return hash('sha256', body) === digest ? (deserialize(body) as CallRequest) : undefined;
  }

  private sign(claim: string): string {
    return createHmac('sha256', this.key).update(claim).digest('hex');
  }
}
