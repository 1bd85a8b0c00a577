import type { McpHttpHandler } from '@modelcontextprotocol/server';
import { Injectable } from '@nestjs/common';
import type { Signal } from '@remit/database';
import { Authenticator, type Authenticated, type Caller } from '@remit/identity';
import { isJsonArray, isJsonObject, Refusal, type JsonObject } from '@remit/kernel';
import type { Response } from 'express';
import { closed, openEventStream } from '../http/exchange.js';
import { Streams } from '../streams.js';
import { StoredSubscriptions } from './resources/stored-subscriptions.js';
import { Subscriptions, type Watched, type Watcher } from './resources/subscriptions.js';
import type { Visit } from './visit.js';

/** Resources and prompts are offered with their tools, so the three lists change together. */
const LIST_CHANGES = ['tools', 'resources', 'prompts'].map((list) => `notifications/${list}/list_changed`);

export const changesLists = ({ topic }: Signal): boolean => topic === 'access' || topic === 'missed';

/** The resources that the params of a `subscriptions/listen` ask for. */
export function listenedUris(params: unknown): string[] {
  const uris = isJsonObject(params) && isJsonObject(params.notifications) && params.notifications.resourceSubscriptions;
  return isJsonArray(uris) ? uris.filter((uri) => typeof uri === 'string') : [];
}

/** The streams on which MCP clients hear of changes. */
@Injectable()
export class Listeners {
  constructor(
    private readonly authenticator: Authenticator,
    private readonly streams: Streams,
    private readonly subscriptions: Subscriptions,
    private readonly stored: StoredSubscriptions,
  ) {}

  /** Feeds a 2026 `subscriptions/listen`. Returns the request without the URIs that its caller may not watch. */
  async feed(
    handler: McpHttpHandler,
    request: JsonObject,
    caller: Authenticated,
    visit: Visit,
    response: Response,
  ): Promise<JsonObject> {
    const params = isJsonObject(request.params) ? request.params : {};
    const filter = isJsonObject(params.notifications) ? params.notifications : {};
    const asked = listenedUris(params);
    const watched = await this.subscriptions.admit(asked, visit);
    const { notify } = handler;
    this.streams.attach(caller, response, {
      onSignal: (signal) => {
        if (!changesLists(signal)) return;
        notify.toolsChanged();
        notify.resourcesChanged();
        notify.promptsChanged();
      },
      end: () => void handler.close(),
    });
    if (asked.length === 0) return request;
    this.watch(caller, visit, response, { watched: () => watched, onUpdated: (uri) => notify.resourceUpdated(uri) });
    return {
      ...request,
      params: { ...params, notifications: { ...filter, resourceSubscriptions: watched.map(({ uri }) => uri) } },
    };
  }

  /** A 2025 client hears of changes only on a GET stream, which the SDK's stateless serving does not offer. */
  openLegacyStream(caller: Authenticated, visit: Visit, response: Response): void {
    let watched: readonly Watched[] = [];
    let loading = Promise.resolve();
    const reload = (): void => {
      loading = loading.then(async () => {
        const stored = await this.stored.of(caller, visit.session?.id ?? '').catch(() => watched);
        watched = stored.map((entry) => watched.find(({ uri }) => uri === entry.uri) ?? entry);
      });
    };
    this.streams.attach(caller, response, {
      onSignal: (signal) => {
        if (signal.topic === 'subscription' || signal.topic === 'missed') reload();
        if (changesLists(signal)) for (const method of LIST_CHANGES) send({ jsonrpc: '2.0', method });
      },
      end: () => response.end(),
    });
    const send = openEventStream(response);
    const onUpdated = (uri: string): void =>
      send({ jsonrpc: '2.0', method: 'notifications/resources/updated', params: { uri } });
    reload();
    this.watch(caller, visit, response, { watched: () => watched, onUpdated });
  }

  private watch(
    { credential }: Authenticated,
    { workspace }: Visit,
    response: Response,
    watcher: Omit<Watcher, 'visit'>,
  ): void {
    const caller = async (): Promise<Caller> =>
      (await this.authenticator.byCredential(credential)) ??
      Promise.reject(new Refusal('forbidden', 'The grant has ended.'));
    void this.subscriptions.watch({ ...watcher, visit: { caller, workspace } }, closed(response));
  }
}
