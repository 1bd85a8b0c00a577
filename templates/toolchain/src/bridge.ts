// Runs a command in a sandbox's checkout, with the package registry's socket on the sandbox's own loopback.
import { connect, createServer } from 'node:net';

const [port, ...command] = process.argv.slice(2);

createServer((client) => {
  const registry = connect('/registry/socket');
  client.on('error', () => registry.destroy());
  registry.on('error', () => client.destroy());
  client.pipe(registry).pipe(client);
}).listen(Number(port), '127.0.0.1', async () => {
  process.exit(await Bun.spawn(command, { cwd: '/app', stdio: ['ignore', 'inherit', 'inherit'] }).exited);
});
