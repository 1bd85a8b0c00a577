import type { IncomingMessage, ServerResponse } from 'node:http';
import { Injectable } from '@nestjs/common';
import { Database } from '@remit/database';
import { readUpTo } from '@remit/hosting';
import { newId, parseJson, Refusal, type Reply } from '@remit/kernel';
import { Catalogue, NestedCalls } from '@remit/pipeline';
import { Config, RateLimits, type RateLimit } from '@remit/platform';
import { MANIFEST, type Manifest } from '../manifest/manifest.js';
import type { Place } from '../runner/machine.js';
import { AppAccounts } from './app-accounts.js';

export const TOOLS_HOST = 'remit.internal';

const BODY_MB = 8;

const notListed = (tool: string): Refusal =>
  new Refusal('forbidden', `The app may not call ${tool}. List it under "tools" in ${MANIFEST}, and promote that.`);

async function callIn(request: IncomingMessage): Promise<{ tool: string; params: unknown }> {
  const [, tool] = /^https?:\/\/[^/]+\/api\/v1\/([\w.-]{1,200})$/.exec(request.url ?? '') ?? [];
  if (tool === undefined || request.method !== 'POST') {
    throw new Refusal('invalid', `POST the parameters as JSON to http://${TOOLS_HOST}/api/v1/<tool>.`);
  }
  const { content, cut } = await readUpTo(request.iterator({ destroyOnReturn: false }), BODY_MB * 2 ** 20);
  if (cut) throw new Refusal('too_large', `An app's call is at most ${BODY_MB} MB.`);
  return { tool, params: content.length > 0 ? parseJson(content.toString(), 'The body') : {} };
}

function send(response: ServerResponse, outcome: Reply | Refusal): void {
  const status = outcome instanceof Refusal ? outcome.status : outcome.status === 'done' ? 200 : 202;
  response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(outcome));
}

/** Remit's REST API as an app sees it. The socket that a request comes by says who sends it, so no app holds a token. */
@Injectable()
export class ToolCalls {
  private readonly rate: RateLimit;

  constructor(
    config: Config,
    limits: RateLimits,
    private readonly database: Database,
    private readonly catalogue: Catalogue,
    private readonly nested: NestedCalls,
    private readonly accounts: AppAccounts,
  ) {
    this.rate = limits.create('calls by this app', config.settings.REMIT_CALLS_PER_MINUTE);
  }

  async call(
    { workspaceId, appId }: Required<Place>,
    request: IncomingMessage,
    response: ServerResponse,
  ): Promise<void> {
    const [call, account] = await Promise.all([
      callIn(request),
      this.accounts.of(this.database.reader(workspaceId), appId),
      this.rate.take(appId),
    ]);
    if (!account) throw notListed(call.tool);
    const { personId, grantId } = account;
    const idempotencyKey = request.headers['idempotency-key']?.toString();
    send(response, await this.nested.call({ workspaceId, personId, grantId }, { ...call, idempotencyKey }));
  }

  /** For previews and tests: an operation answers from its description, and nothing is sent or changed. */
  async standIn(
    workspaceId: string,
    { tools }: Manifest,
    request: IncomingMessage,
    response: ServerResponse,
  ): Promise<void> {
    const { tool: name, params } = await callIn(request);
    if (!tools.includes(name)) throw notListed(name);
    const workspace = await this.database
      .reader(workspaceId)
      .one<{ id: string; slug: string; revision: number }>('SELECT id, slug, revision FROM workspace WHERE id = $1', [
        workspaceId,
      ]);
    const tool = await this.catalogue.findIn(workspace, name);
    const data = await tool?.standIn?.(params);
    if (!tool || !data) {
      throw new Refusal(
        'preview',
        `Only production calls ${name}. Previews and tests get stand-ins of operations alone.`,
      );
    }
    const meta = { tool: name, version: tool.version, correlation_id: newId(), workspace: workspace.slug };
    send(response, { status: 'done', data, meta });
  }
}
