import { isJSONRPCRequest, ResourceNotFoundError } from '@modelcontextprotocol/server';
import { Injectable } from '@nestjs/common';
import { Signals } from '@remit/database';
import { LIMITS } from '@remit/kernel';
import { changesLists, listenedUris } from './listeners.js';
import { McpServers, type ProtocolServer } from './mcp-servers.js';
import { Subscriptions, type Watched } from './resources/subscriptions.js';
import { ToolLists } from './tool-lists.js';
import type { Visit } from './visit.js';

/** MCP on standard input and output, for one client. */
@Injectable()
export class Stdio {
  constructor(
    private readonly servers: McpServers,
    private readonly lists: ToolLists,
    private readonly subscriptions: Subscriptions,
    private readonly signals: Signals,
  ) {}

  /** Serves until the signal fires. */
  async serve(caller: Visit['caller'], tools: string | undefined, stop: AbortSignal): Promise<void> {
    const { serveStdio, StdioServerTransport } = await import('@modelcontextprotocol/server/stdio');
    const visit: Visit = {
      caller,
      tools: this.lists.selectionIn(new URLSearchParams(tools === undefined ? {} : { tools })),
    };
    const { seats } = await caller();
    const watched = new Map<string, Watched>();
    const subscribe = async (uris: readonly string[]): Promise<number> => {
      const admitted = await this.subscriptions.admit(uris, visit);
      for (const entry of admitted) watched.set(entry.uri, entry);
      return admitted.length;
    };

    let server: ProtocolServer | undefined;
    const transport = new StdioServerTransport(process.stdin, process.stdout, { maxBufferSize: LIMITS.bodyBytes });
    const connection = serveStdio(
      () => {
        server = this.servers.serverFor(visit);
        server.setRequestHandler('resources/subscribe', async ({ params: { uri } }) =>
          (await subscribe([uri])) > 0 ? {} : Promise.reject(new ResourceNotFoundError(uri)),
        );
        server.setRequestHandler('resources/unsubscribe', ({ params }) => (watched.delete(params.uri), {}));
        return server;
      },
      { transport },
    );

    // The SDK answers a 2026 listen request itself, so its URIs are picked up on the way there.
    const deliver = transport.onmessage;
    transport.onmessage = (message) => {
      const uris =
        isJSONRPCRequest(message) && message.method === 'subscriptions/listen' ? listenedUris(message.params) : [];
      if (uris.length === 0) deliver?.(message);
      else
        void subscribe(uris)
          .catch(() => 0)
          .then(() => deliver?.(message));
    };

    const tell = (sent: Promise<void> | undefined): void => void sent?.catch(() => undefined);
    const unsubscribe = this.signals.subscribe((signal) => {
      if (!changesLists(signal) || (signal.workspace && signal.workspace !== seats[0]?.workspace.id)) return;
      for (const sent of [
        server?.sendToolListChanged(),
        server?.sendResourceListChanged(),
        server?.sendPromptListChanged(),
      ])
        tell(sent);
    });
    const onUpdated = (uri: string): void => tell(server?.sendResourceUpdated({ uri }));
    await this.subscriptions.watch({ visit, watched: () => [...watched.values()], onUpdated }, stop);
    unsubscribe();
    await connection.close();
  }
}
