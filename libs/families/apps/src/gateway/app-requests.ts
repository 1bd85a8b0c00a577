import { Injectable } from '@nestjs/common';
import { Database } from '@remit/database';
import { Addresses, exchange, headersForApp, type SiteAnswer, type Site } from '@remit/hosting';
import type { Caller, Seat } from '@remit/identity';
import { Refusal } from '@remit/kernel';
import { Apps } from '../app/apps.js';
import { Runner } from '../runner/runner.js';
import { webhookServiceIn } from '../webhook/webhook-path.js';
import { checkServed, nothingHere, Routes } from './routes.js';
import { Traffic } from './traffic.js';
import { visitorOf } from './visitors.js';

const REPLY_MB = 10;

export interface AppRequest {
  readonly method: string;
  /** With the query. */
  readonly path: string;
  readonly headers?: Readonly<Record<string, string>>;
  readonly body?: string | Uint8Array;
  /** For a request that nobody asked Remit to make, and so nobody pays for. */
  readonly free?: boolean;
}

interface Member {
  readonly caller: Caller;
  readonly seat: Seat;
}

/** The requests that Remit itself makes of an app, which wake it. */
@Injectable()
export class AppRequests {
  constructor(
    private readonly database: Database,
    private readonly addresses: Addresses,
    private readonly routes: Routes,
    private readonly apps: Apps,
    private readonly runner: Runner,
    private readonly traffic: Traffic,
  ) {}

  /** Throws `NotTheRunner` in a process that has no apps to ask. */
  checkPlace(): Promise<unknown> {
    return this.runner.machine();
  }

  /** The site of a host's label, unless its code may not run. */
  async siteAt(label: string, free = false): Promise<Site> {
    const route = await this.routes.at(label);
    if (!route) throw nothingHere();
    checkServed(route);
    await this.traffic.admit(route, free);
    return (await this.runner.machine()).site(route);
  }

  /** Asks an app's production. If the app has the request and gives no whole answer, that is `outcome_unknown`. */
  async send(
    workspaceId: string,
    appId: string,
    request: AppRequest,
    member?: Member,
  ): Promise<Omit<SiteAnswer, 'cut'>> {
    const { label } = await this.apps.byId(this.database.reader(workspaceId), appId);
    const { cut, ...answer } = await this.sendTo(label, request, REPLY_MB * 2 ** 20, member);
    if (cut) throw new Refusal('too_large', `The app's answer is over ${REPLY_MB} MB.`);
    return answer;
  }

  async sendTo(label: string, request: AppRequest, maxBytes: number, member?: Member): Promise<SiteAnswer> {
    const { host, pathname, search } = new URL(this.addresses.urlOf(label) + request.path);
    if (webhookServiceIn(pathname) !== undefined) {
      throw new Refusal('invalid', 'Only signed deliveries reach /webhooks/. Try a webhook in a test, with app_test.');
    }
    const given = Object.fromEntries(new Headers({ ...request.headers }));
    const visitor = member && visitorOf(member.caller, member.seat);
    const headers = headersForApp({ ...given, host, 'content-length': undefined }, visitor, this.addresses.secure);
    return exchange(await this.siteAt(label, request.free), { ...request, path: pathname + search, headers }, maxBytes);
  }
}
