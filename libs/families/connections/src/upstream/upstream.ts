import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { AppRequests } from '@remit/apps';
import type { Session } from '@remit/database';
import type { Caller, Seat } from '@remit/identity';
import { Refusal } from '@remit/kernel';
import { GivenUp } from '@remit/pipeline';
import { Egress, EgressFailure, type UpstreamReply } from '@remit/platform';
import { isOAuth } from '../auth/auth.shapes.js';
import { Credentials, withSecret } from '../auth/credentials.js';
import type { Service } from '../connection/connection.js';
import { bytesOf, type Request } from '../request/request.js';
import { backOff, RETRIES, waitAfter } from './retries.js';

/** For a call with all its retries. It ends well within a client's wait. */
export const TIMEOUT_MS = 30_000;
export const REPLY_BYTES = 10 * 2 ** 20;

/** For whom a request is sent, and on what terms. */
export interface Errand {
  readonly db: Session;
  readonly caller: Caller;
  readonly seat: Seat;
  /** True if it changes nothing, so that a lost reply is no more than a failure. */
  readonly reads: boolean;
  readonly maxBytes?: number;
  readonly signal?: AbortSignal;
}

/** The statuses that say nothing of what became of an earlier try. */
const UNSETTLED = /^(409|429|5)/;

export const inDoubt = (cause: string): Refusal =>
  new Refusal('outcome_unknown', `${cause} Check whether it applied before you repeat it.`);

const isLineFault = ({ code }: EgressFailure): boolean => code === 'unavailable' || code === 'outcome_unknown';

/**
 * What the caller is told when the way out has failed.
 * @param arrived Whether this try or an earlier one may have reached the service.
 */
export function refusalOf(error: EgressFailure, reads: boolean, arrived = error.sent): Refusal {
  if (arrived && !reads) return inDoubt(error.message);
  return isLineFault(error) ? new Refusal('upstream', error.message, '', true) : error;
}

/** Sends a connection's requests with its credentials, and again where that is safe. */
@Injectable()
export class Upstream {
  constructor(
    private readonly egress: Egress,
    private readonly credentials: Credentials,
    private readonly apps: AppRequests,
  ) {}

  send(service: Service, request: Request, errand: Errand): Promise<UpstreamReply> {
    const { workspaceId, appId } = service;
    return appId === null
      ? this.sendOut(service, request, errand)
      : this.sendToApp(workspaceId, appId, request, errand);
  }

  /** The app is told who calls, just as when they open it. */
  private async sendToApp(
    workspaceId: string,
    appId: string,
    request: Request,
    errand: Errand,
  ): Promise<UpstreamReply> {
    const { pathname, search } = new URL(request.url);
    try {
      const sent = { ...request, path: pathname + search, body: bytesOf(request) };
      const { headers, ...answer } = await this.apps.send(workspaceId, appId, sent, errand);
      return {
        ...answer,
        headers: Object.fromEntries(Object.entries(headers).map(([name, value = '']) => [name, value])),
      };
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (error.code === 'unavailable') throw new GivenUp(error.code, error.message);
      throw error.code === 'outcome_unknown' && errand.reads ? new Refusal('upstream', error.message, '', true) : error;
    }
  }

  private async sendOut(service: Service, request: Request, errand: Errand): Promise<UpstreamReply> {
    const [{ settings }, { db, caller, reads, signal, maxBytes = REPLY_BYTES }] = [service, errand];
    const [deadline, body] = [Date.now() + TIMEOUT_MS, bytesOf(request)];
    const personId = caller.person.id;
    let secret = await this.credentials.of(db, service, personId);
    let [renewable, arrived] = [isOAuth(settings.auth), false];
    for (let retry = 0; ;) {
      const inTime = (wait: number | undefined): wait is number =>
        wait !== undefined && retry < RETRIES && Date.now() + wait + 2000 < deadline;
      let wait: number | undefined;
      try {
        const reply = await this.egress.send({
          ...withSecret(settings, request, secret),
          ...{ method: request.method, body, secrets: secret && [secret], maxBytes, signal },
          // A write goes where its approver saw it go. Followed, it could also turn into a GET that seems to succeed.
          redirects: reads ? undefined : 0,
          timeoutMs: Math.max(deadline - Date.now(), 1000),
        });
        // A service that turns a token down has done nothing else.
        if (reply.status === 401 && renewable) {
          [secret, renewable] = [await this.credentials.of(db, service, personId, secret), false];
          continue;
        }
        wait = waitAfter(settings.kind, reply, retry);
        if (!inTime(wait)) {
          if (!arrived || reads || !UNSETTLED.test(String(reply.status))) return reply;
          throw inDoubt(`${service.name} left one try unanswered, and answered the next with ${reply.status}.`);
        }
      } catch (error) {
        if (!(error instanceof EgressFailure)) throw error;
        arrived ||= error.sent;
        wait = isLineFault(error) && request.repeatable ? retry && backOff(retry - 1) : undefined;
        if (!inTime(wait)) throw refusalOf(error, reads, arrived);
      }
      await sleep(wait, undefined, { signal });
      retry += 1;
    }
  }
}
