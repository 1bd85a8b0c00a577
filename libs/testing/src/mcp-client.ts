import { ToolCaller, type Actor, type Answer } from './actor.js';

/** `2025`: @modelcontextprotocol/sdk 1.x. `2026`: @modelcontextprotocol/client, on protocol 2026-07-28. */
export const ERAS = ['2025', '2026'] as const;
export type Era = (typeof ERAS)[number];

const IDENTITY = { name: 'remit-tests', version: '1.0.0' };

interface SdkClient {
  listTools(): Promise<{ tools: { name: string }[] }>;
  callTool(call: { name: string; arguments: Record<string, unknown> }): Promise<object>;
  readResource(params: { uri: string }): Promise<{ contents: object[] }>;
  /** Subscribes to a resource, in the way of the client's era. */
  watch(uri: string): Promise<unknown>;
  close(): Promise<void>;
}

interface RawResult {
  readonly isError?: boolean;
  readonly structuredContent?: Answer;
  readonly content: readonly { readonly text: string }[];
}

export interface ClientOptions {
  readonly path?: string;
  /** Start `remit stdio` with these arguments, instead of using HTTP. */
  readonly stdio?: { readonly command: string; readonly args: string[]; readonly env: Record<string, string> };
  /** The modes of elicitation that the client has, and how its user responds. */
  readonly elicitation?: {
    readonly modes: Record<string, Record<string, never>>;
    readonly respond: (params: object) => Promise<Elicited>;
  };
}

// A type alias, unlike an interface, fits the index signature of the SDKs' results.
type Elicited = { action: 'accept' | 'decline' | 'cancel'; content?: Record<string, boolean> };

interface Heard {
  readonly listChanges: number[];
  readonly updates: string[];
}

const optionsOf = ({ elicitation }: ClientOptions, { listChanges }: Heard): object => ({
  capabilities: elicitation ? { elicitation: elicitation.modes } : {},
  listChanged: { tools: { autoRefresh: false, debounceMs: 0, onChanged: () => listChanges.push(Date.now()) } },
});

async function connect2025(
  url: URL,
  requestInit: RequestInit,
  options: ClientOptions,
  heard: Heard,
): Promise<SdkClient> {
  const { Client } = await import('@modelcontextprotocol/sdk/client/index.js');
  const { StreamableHTTPClientTransport } = await import('@modelcontextprotocol/sdk/client/streamableHttp.js');
  const { StdioClientTransport } = await import('@modelcontextprotocol/sdk/client/stdio.js');
  const { ElicitRequestSchema, ResourceUpdatedNotificationSchema } = await import('@modelcontextprotocol/sdk/types.js');
  const { elicitation, stdio } = options;
  const client = new Client(IDENTITY, optionsOf(options, heard));
  if (elicitation) client.setRequestHandler(ElicitRequestSchema, ({ params }) => elicitation.respond(params));
  client.setNotificationHandler(ResourceUpdatedNotificationSchema, ({ params }) => void heard.updates.push(params.uri));
  await client.connect(
    stdio ? new StdioClientTransport(stdio) : new StreamableHTTPClientTransport(url, { requestInit }),
  );
  return Object.assign(client, { watch: (uri: string) => client.subscribeResource({ uri }) });
}

async function connect2026(
  url: URL,
  requestInit: RequestInit,
  options: ClientOptions,
  heard: Heard,
): Promise<SdkClient> {
  const { Client, StreamableHTTPClientTransport } = await import('@modelcontextprotocol/client');
  const { StdioClientTransport } = await import('@modelcontextprotocol/client/stdio');
  const { elicitation, stdio } = options;
  const client = new Client(IDENTITY, {
    ...optionsOf(options, heard),
    versionNegotiation: { mode: { pin: '2026-07-28' } },
  });
  if (elicitation) client.setRequestHandler('elicitation/create', ({ params }) => elicitation.respond(params));
  client.setNotificationHandler('notifications/resources/updated', ({ params }) => void heard.updates.push(params.uri));
  await client.connect(
    stdio ? new StdioClientTransport(stdio) : new StreamableHTTPClientTransport(url, { requestInit }),
  );
  return Object.assign(client, { watch: (uri: string) => client.listen({ resourceSubscriptions: [uri] }) });
}

/** An official SDK client of either era. */
export class McpClient extends ToolCaller {
  private constructor(
    readonly sdk: SdkClient,
    /** One entry for each `list_changed` that has arrived. */
    readonly listChanges: readonly number[],
    /** The URI of each `resources/updated` that has arrived. */
    readonly updates: readonly string[],
  ) {
    super();
  }

  static async connect({ origin, headers }: Actor, era: Era, options: ClientOptions = {}): Promise<McpClient> {
    const heard: Heard = { listChanges: [], updates: [] };
    const connect = era === '2025' ? connect2025 : connect2026;
    const sdk = await connect(new URL(options.path ?? '/mcp', origin), { headers }, options, heard);
    // Once it has the list, the SDK checks each result against the tool's output schema.
    await sdk.listTools();
    return new McpClient(sdk, heard.listChanges, heard.updates);
  }

  /** A resource's JSON. */
  async read(uri: string): Promise<unknown> {
    const [content] = (await this.sdk.readResource({ uri })).contents;
    return content && 'text' in content ? JSON.parse(String(content.text)) : undefined;
  }

  async toolNames(): Promise<string[]> {
    return (await this.sdk.listTools()).tools.map(({ name }) => name);
  }

  async call(name: string, params: object = {}): Promise<Answer> {
    const result = (await this.sdk.callTool({ name, arguments: { ...params } })) as RawResult;
    return result.structuredContent ?? (JSON.parse(result.content[0]?.text ?? '') as Answer);
  }

  close(): Promise<void> {
    return this.sdk.close();
  }
}
