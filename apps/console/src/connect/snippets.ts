export interface Snippet {
  readonly client: string;
  readonly where: string;
  readonly text: (origin: string, token: string) => string;
}

const json = (value: object): string => JSON.stringify(value, null, 2);
const server = (origin: string, token: string): object => ({
  url: `${origin}/mcp`,
  headers: { Authorization: `Bearer ${token}` },
});

export const SNIPPETS: readonly Snippet[] = [
  {
    client: 'Claude Code',
    where: 'Run this in a terminal.',
    text: (origin, token) =>
      `claude mcp add --transport http remit ${origin}/mcp --header "Authorization: Bearer ${token}"`,
  },
  {
    client: 'Codex',
    where: 'Add this to ~/.codex/config.toml.',
    text: (origin, token) =>
      `[mcp_servers.remit]\nurl = "${origin}/mcp"\nhttp_headers = { Authorization = "Bearer ${token}" }`,
  },
  {
    client: 'Cursor',
    where: 'Add this to ~/.cursor/mcp.json.',
    text: (origin, token) => json({ mcpServers: { remit: server(origin, token) } }),
  },
  {
    client: 'VS Code',
    where: 'Add this to your user mcp.json (MCP: Open User Configuration).',
    text: (origin, token) => json({ servers: { remit: { type: 'http', ...server(origin, token) } } }),
  },
  {
    client: 'curl',
    where: 'Every tool is also a REST call.',
    text: (origin, token) => `curl ${origin}/api/v1/user_whoami -H "Authorization: Bearer ${token}"`,
  },
];
