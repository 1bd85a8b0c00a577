export interface Snippet {
  readonly client: string;
  readonly where: string;
  /** Without a token, the client signs in through the browser. */
  readonly text: (origin: string, token?: string) => string;
  /** What starts that sign-in. Left out for a client that needs a token. */
  readonly signIn?: string;
}

const json = (value: object): string => JSON.stringify(value, null, 2);
const header = (token: string): string => `"Authorization: Bearer ${token}"`;
const server = (origin: string, token?: string): object => ({
  url: `${origin}/mcp`,
  headers: token && { Authorization: `Bearer ${token}` },
});

export const CURL: Snippet = {
  client: 'curl',
  where: 'Every tool is also a REST call.',
  text: (origin, token = '') => `curl ${origin}/api/v1/user_whoami -H ${header(token)}`,
};

export const SNIPPETS: readonly Snippet[] = [
  {
    client: 'Claude Code',
    where: 'Run this in a terminal.',
    text: (origin, token) =>
      `claude mcp add --transport http remit ${origin}/mcp${token ? ` --header ${header(token)}` : '\nclaude mcp login remit'}`,
    signIn: 'It opens a page here, on which you choose what it may do.',
  },
  {
    client: 'Codex',
    where: 'Add this to ~/.codex/config.toml.',
    text: (origin, token) =>
      `[mcp_servers.remit]\nurl = "${origin}/mcp"${token ? `\nhttp_headers = { Authorization = "Bearer ${token}" }` : ''}`,
    signIn: 'Then run: codex mcp login remit',
  },
  {
    client: 'Cursor',
    where: 'Add this to ~/.cursor/mcp.json.',
    text: (origin, token) => json({ mcpServers: { remit: server(origin, token) } }),
    signIn: "Then connect it in Cursor's MCP settings.",
  },
  {
    client: 'VS Code',
    where: 'Add this to your user mcp.json (MCP: Open User Configuration).',
    text: (origin, token) => json({ servers: { remit: { type: 'http', ...server(origin, token) } } }),
    signIn: 'Then start the server, and let it sign in.',
  },
  CURL,
];
