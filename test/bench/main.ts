// `npm run bench [suite…]`: the real server and its embedded PostgreSQL, loaded from this process.
import { readdirSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { TestServer, TestWorkspace } from '@remit/testing';
import { residentMemory, timed, type Suite } from './measure.js';

const all = readdirSync(new URL('suites', import.meta.url)).flatMap((file) => /^(.*)\.js$/.exec(file)?.[1] ?? []);
const chosen = process.argv.length > 2 ? process.argv.slice(2) : all;

console.log(`Node ${process.version}, ${availableParallelism()} cores`);
for (const name of chosen) {
  const { suite } = (await import(`./suites/${name}.js`)) as { suite: Suite };
  const server = await TestServer.start({ product: true });
  try {
    const workspace = await TestWorkspace.create(server);
    await server.halt();
    const start = await timed(() => server.boot());
    await sleep(2_000);
    console.log(`\n${name}: warm start ${start.toFixed(0)} ms, idle memory ${residentMemory(server.pid)}`);
    console.table(await suite(workspace));
    console.log(`Peak memory: ${residentMemory(server.pid, 'VmHWM')}`);
  } finally {
    await server.stop();
  }
}
process.exit(0);
