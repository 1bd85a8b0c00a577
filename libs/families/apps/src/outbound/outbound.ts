import type { IncomingMessage, RequestListener, ServerResponse } from 'node:http';
import { pipeline } from 'node:stream/promises';
import { Injectable } from '@nestjs/common';
import { Meter, type User } from '@remit/billing';
import { Database, type Session } from '@remit/database';
import { refuse, Secrets } from '@remit/egress';
import { hasBody, type SiteLog, type Surroundings } from '@remit/hosting';
import { newId, Refusal } from '@remit/kernel';
import { refusalFor } from '@remit/pipeline';
import { Config, Egress, isListed, type OpenSecret } from '@remit/platform';
import type { AppLimits } from '../app/app.entity.js';
import type { Manifest } from '../manifest/manifest.js';
import type { Place } from '../runner/machine.js';
import { Settings } from '../setting/settings.js';
import { swapped, type Found, type RequestHead } from './swap.js';
import { TOOLS_HOST, ToolCalls } from './tool-calls.js';

/** The app's own fetch follows redirects, so each comes by here as a request of its own. */
const BOUNDS = { timeoutMs: 300_000, maxBytes: 100 * 2 ** 20, redirects: 0 };

interface Sender extends Required<Place> {
  readonly log: SiteLog;
  readonly manifest: () => Promise<Manifest>;
}

const isPreview = ({ id, appId }: Sender): boolean => id !== appId;

function refusing(answer: (...exchange: Parameters<RequestListener>) => Promise<void>, log?: SiteLog): RequestListener {
  return (request, response) => {
    answer(request, response).catch((error: unknown) => {
      if (response.headersSent || response.destroyed) return void response.destroy();
      const refusal = refusalFor(error, newId());
      log?.add('error', `A request of the app's met ${refusal.code}: ${refusal.message}`);
      refuse(response, refusal);
    });
  };
}

/** Answers the requests that apps make: to Remit's tools, or through the way out with placeholders swapped. */
@Injectable()
export class Outbound {
  constructor(
    private readonly config: Config,
    private readonly database: Database,
    private readonly egress: Egress,
    private readonly secrets: Secrets,
    private readonly settings: Settings,
    private readonly tools: ToolCalls,
    private readonly meter: Meter,
  ) {}

  async surroundings(sender: Sender): Promise<Surroundings> {
    const { workspaceId, appId, id } = sender;
    const db = this.database.reader(workspaceId);
    const [bindings, row] = await Promise.all([
      this.settings.bindings(db, sender),
      db.first<Omit<User, 'workspaceId'> & { limits: AppLimits }>(
        `SELECT name AS app, limits, (SELECT name FROM app_branch WHERE workspace_id = $1 AND id = $3) AS branch
         FROM app WHERE workspace_id = $1 AND id = $2`,
        [workspaceId, appId, id],
      ),
    ]);
    // An app that is being installed is started, to be migrated, before it has a row.
    const { limits, ...names } = { ...row };
    const outbound = refusing(
      (request, response) => this.answer({ ...sender, ...names }, request, response),
      sender.log,
    );
    return { bindings, outbound, memoryMb: limits?.memory_mb, stallSeconds: limits?.seconds };
  }

  /** What code in a sandbox finds at the tools' host. Nothing if it lists no tools, or its list cannot be read. */
  async forTests(workspaceId: string, reading: Promise<Manifest>): Promise<RequestListener | undefined> {
    const manifest = await reading.catch(() => undefined);
    if (!manifest?.tools.length) return undefined;
    return refusing(async (request, response) => {
      if (URL.parse(request.url ?? '')?.host !== TOOLS_HOST)
        throw new Refusal('host_refused', 'A sandbox has no network.');
      await this.tools.standIn(workspaceId, manifest, request, response);
    });
  }

  private async answer(sender: Sender & User, request: IncomingMessage, response: ServerResponse): Promise<void> {
    const url = URL.parse(request.url ?? '');
    if (!url) throw new Refusal('invalid', 'The request has no whole URL.');
    if (url.host === TOOLS_HOST) {
      return isPreview(sender)
        ? this.tools.standIn(sender.workspaceId, await sender.manifest(), request, response)
        : this.tools.call(sender, request, response);
    }
    const headers = Object.entries(request.headers).map(([name, value]) => [name, String(value)] as const);
    const db = this.database.reader(sender.workspaceId);
    const head = await this.withSecrets(db, sender, { url, headers: Object.fromEntries(headers) });
    if (isPreview(sender) && isListed(url, this.config.egressAllow)) {
      throw new Refusal('preview', `Nobody has approved a preview's code, so it does not reach ${url.host}.`);
    }
    const gone = new AbortController();
    response.on('close', () => response.writableFinished || gone.abort());
    const reply = await this.egress.stream({
      ...{ ...BOUNDS, ...head, method: request.method, signal: gone.signal },
      body: hasBody(request) ? request : undefined,
    });
    this.meter.count(sender, 'outbound_calls');
    await pipeline(reply.body, response.writeHead(reply.status, reply.headers));
  }

  private async withSecrets(
    db: Session,
    sender: Sender,
    head: RequestHead,
  ): Promise<RequestHead & { secrets?: OpenSecret[] }> {
    const found: Found[] = [];
    swapped(head, (each) => (found.push(each), each.text));
    if (found.length === 0) return head;
    if (isPreview(sender)) {
      throw new Refusal('no_secret', 'A preview has no secrets. Their placeholders work in production.');
    }
    if (found.some(({ name, text }) => text !== this.settings.placeholder(sender.appId, name))) {
      throw new Refusal('no_secret', "The request has a placeholder that is not from this app's env.");
    }

    const settings = await this.settings.all(db, sender.appId);
    const isDeclared = ({ name, header, parameter }: Found): boolean =>
      settings.some(
        (each) => each.name === name && (each.header?.toLowerCase() ?? null) === header && each.parameter === parameter,
      );
    const secrets: OpenSecret[] = [];
    for (const name of new Set(found.map((each) => each.name))) {
      const secret = await this.secrets.open(db, sender.appId, name);
      if (found.some((each) => each.name === name && isDeclared(each))) secrets.push(secret);
      else sender.log.add('error', `${name} was left a placeholder, since it was not in its own header or parameter.`);
    }
    const valueOf = (each: Found): string =>
      secrets.find(({ name }) => name === each.name && isDeclared(each))?.value ?? each.text;
    return { ...swapped(head, valueOf), secrets };
  }
}
