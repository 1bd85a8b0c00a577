// Runs the official MCP conformance suite against the real server, for each protocol revision that it requires.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer, request, type Server } from 'node:http';
import { join } from 'node:path';
import { PACKAGE_ROOT } from '@remit/platform';
import { Actor, freePort, TestServer } from '@remit/testing';

const REVISIONS = ['2025-11-25', '2026-07-28'];
const SUITE = join(PACKAGE_ROOT, 'node_modules/@modelcontextprotocol/conformance/dist/index.js');

/** The suite cannot send a token, so it talks to this, which adds one and changes nothing else. */
function proxyFor({ origin, headers: credentials }: Actor): Server {
  return createServer((incoming, outgoing) => {
    const headers = { ...incoming.headers, ...credentials };
    const upstream = request(`${origin}${incoming.url ?? ''}`, { method: incoming.method, headers }, (answer) => {
      answer.pipe(outgoing.writeHead(answer.statusCode ?? 502, answer.headers));
    });
    outgoing.on('close', () => upstream.destroy());
    incoming.pipe(upstream.on('error', () => outgoing.destroy()));
  });
}

const port = await freePort();
const publicUrl = `http://localhost:${port}`;
const server = await TestServer.start({
  env: { CONFORMANCE_FIXTURES: '1', REMIT_PUBLIC_URL: publicUrl, REMIT_WAIT_SECONDS: '3' },
});
let failed = false;
try {
  const { token } = await server.remit('token', 'create', 'development', 'owner@localhost');
  await server.sql('UPDATE access_grant SET asks_in_client = true');
  await once(proxyFor(Actor.withToken(server.origin, token ?? '')).listen(port, '127.0.0.1'), 'listening');
  for (const revision of REVISIONS) {
    const leftOut = join(PACKAGE_ROOT, `test/conformance/left-out-${revision}.yaml`);
    const args = [
      SUITE,
      'server',
      '--url',
      `${publicUrl}/mcp`,
      '--requirements',
      revision,
      '--expected-failures',
      leftOut,
    ];
    const suite = spawn(process.execPath, [...args, ...process.argv.slice(2)], {
      cwd: server.dataDir,
      stdio: 'inherit',
    });
    await once(suite, 'exit');
    failed ||= suite.exitCode !== 0;
  }
} finally {
  await server.stop();
}
process.exit(failed ? 1 : 0);
