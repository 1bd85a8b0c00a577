import { ToolCaller, type Actor, type Answer } from './actor.js';

/** `2025`: @modelcontextprotocol/sdk 1.x. `2026`: @modelcontextprotocol/client, on protocol 2026-07-28. */
export const ERAS = ['2025', '2026'] as const;
export type Era = (typeof ERAS)[number];

const IDENTITY = { name: 'remit-tests', version: '1.0.0' };

interface SdkClient {
  listTools(): Promise<{ tools: { name: string }[] }>;
  callTool(call: { name: string; arguments: Record<string, unknown> }): Promise<object>;
  close(): Promise<void>;
}

interface RawResult {
  readonly isError?: boolean;
  readonly structuredContent?: Answer;
  readonly content: readonly { readonly text: string }[];
}

async function connect2025(url: URL, requestInit: RequestInit, onListChanged: () => void): Promise<SdkClient> {
  const { Client } = await import('@modelcontextprotocol/sdk/client/index.js');
  const { StreamableHTTPClientTransport } = await import('@modelcontextprotocol/sdk/client/streamableHttp.js');
  const client = new Client(IDENTITY, {
    listChanged: { tools: { autoRefresh: false, debounceMs: 0, onChanged: onListChanged } },
  });
  await client.connect(new StreamableHTTPClientTransport(url, { requestInit }));
  return client;
}

async function connect2026(url: URL, requestInit: RequestInit, onListChanged: () => void): Promise<SdkClient> {
  const { Client, StreamableHTTPClientTransport } = await import('@modelcontextprotocol/client');
  const client = new Client(IDENTITY, {
    versionNegotiation: { mode: { pin: '2026-07-28' } },
    listChanged: { tools: { autoRefresh: false, debounceMs: 0, onChanged: onListChanged } },
  });
  await client.connect(new StreamableHTTPClientTransport(url, { requestInit }));
  return client;
}

/** An official SDK client of either era. */
export class McpClient extends ToolCaller {
  private constructor(
    readonly sdk: SdkClient,
    /** One entry for each `list_changed` that has arrived. */
    readonly listChanges: readonly number[],
  ) {
    super();
  }

  static async connect({ origin, headers }: Actor, era: Era, path = '/mcp'): Promise<McpClient> {
    const listChanges: number[] = [];
    const connect = era === '2025' ? connect2025 : connect2026;
    const sdk = await connect(new URL(path, origin), { headers }, () => listChanges.push(Date.now()));
    // Once it has the list, the SDK checks each result against the tool's output schema.
    await sdk.listTools();
    return new McpClient(sdk, listChanges);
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
