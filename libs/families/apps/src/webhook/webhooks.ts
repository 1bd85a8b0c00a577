import type { IncomingMessage, ServerResponse } from 'node:http';
import { Injectable } from '@nestjs/common';
import { Database } from '@remit/database';
import { refuse, Secrets } from '@remit/egress';
import { Addresses, exchange, headersForApp, readUpTo, type Site } from '@remit/hosting';
import { Refusal } from '@remit/kernel';
import { nothingHere, type Route } from '../gateway/routes.js';
import { Traffic } from '../gateway/traffic.js';
import { Releases } from '../release/releases.js';
import { Runner } from '../runner/runner.js';
import { verifiedId, type Delivery } from './signatures.js';
import { webhookUrl } from './webhook-path.js';

const BODY_MB = 10;
const ANSWER_BYTES = 64 * 1024;
const RECEIPT_DAYS = 30;

interface Answer {
  readonly status: number;
  readonly type?: string | string[];
  readonly body: Buffer | string;
}

const REPEAT: Answer = { status: 200, type: 'application/json', body: '{"repeat":true}' };

/** Checks a delivery's signature and passes it to production, private or not. The app never holds the secret. */
@Injectable()
export class Webhooks {
  constructor(
    private readonly database: Database,
    private readonly addresses: Addresses,
    private readonly secrets: Secrets,
    private readonly releases: Releases,
    private readonly runner: Runner,
    private readonly traffic: Traffic,
  ) {}

  async receive(route: Route, service: string, request: IncomingMessage, response: ServerResponse): Promise<void> {
    const [db, { appId }] = [this.database.reader(route.workspaceId), route];
    if (route.id !== appId) throw new Refusal('preview', 'A preview has no secrets, so it takes no webhooks.');
    const webhook = (await this.releases.current(db, appId)).manifest.webhooks.find((each) => each.service === service);
    if (!webhook || request.method !== 'POST') throw nothingHere();
    const machine = await this.runner.machine();
    const site = machine.site(route);
    const secret = await this.secrets.open(db, appId, webhook.secret).catch((error: unknown) => {
      if (error instanceof Refusal) site.log.add('error', `A delivery from ${service} was refused. ${error.message}`);
      throw error;
    });
    const { content: body, cut } = await readUpTo(request.iterator({ destroyOnReturn: false }), BODY_MB * 2 ** 20);
    if (cut) throw new Refusal('too_large', `A delivery is at most ${BODY_MB} MB.`);

    const delivery = { headers: request.headers, body };
    const id = verifiedId(webhook, secret.value, delivery);
    if (id === undefined) {
      site.log.add('error', `A delivery from ${service} was refused: its signature is wrong or too old.`);
      return refuse(response, new Refusal('not_allowed', 'The signature is wrong or too old.'), 401);
    }
    // A repeat that overtakes the first delivery waits for it, and is passed on only if that one failed.
    const answer = await machine.inTurn(`${appId} ${service} ${id}`, () =>
      this.deliver(route, site, service, id, delivery),
    );
    response.writeHead(answer.status, { 'content-type': answer.type?.toString() ?? 'text/plain' }).end(answer.body);
  }

  private async deliver(route: Route, site: Site, service: string, id: string, delivery: Delivery): Promise<Answer> {
    const { workspaceId, appId } = route;
    const receipt = [workspaceId, appId, service, id];
    const handled = await this.database
      .reader(workspaceId)
      .first(
        'SELECT FROM app_webhook_receipt WHERE (workspace_id, app_id, service, delivery) = ($1, $2, $3, $4)',
        receipt,
      );
    if (handled) return REPEAT;
    await this.traffic.admit(route);

    const headers = { ...headersForApp(delivery.headers, undefined, this.addresses.secure), 'remit-webhook-id': id };
    const request = { method: 'POST', path: webhookUrl('', service), headers, body: delivery.body };
    const { status, headers: answered, body } = await exchange(site, request, ANSWER_BYTES);
    if (status < 300) {
      await this.database.transaction(workspaceId, async (tx) => {
        tx.send('INSERT INTO app_webhook_receipt VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING', receipt);
        await tx.rows(
          'DELETE FROM app_webhook_receipt WHERE workspace_id = $1 AND app_id = $2 AND at < now() - make_interval(days => $3)',
          [workspaceId, appId, RECEIPT_DAYS],
        );
      });
    }
    return { status, type: answered['content-type'], body };
  }
}
