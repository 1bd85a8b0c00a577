// `npm run bench`: the real server and its embedded PostgreSQL, loaded from this process. Every answer is checked.
import { availableParallelism } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { TestServer, TestWorkspace } from '@remit/testing';
import { residentMemory, timed } from './measure.js';
import { records } from './records.js';

const server = await TestServer.start({ product: true, env: { NODE_OPTIONS: process.env.BENCH_NODE_OPTIONS ?? '' } });
try {
  console.log(`Node ${process.version}, ${availableParallelism()} cores`);
  const workspace = await TestWorkspace.create(server);
  await server.halt();
  console.log(`Warm start: ${(await timed(() => server.boot())).toFixed(0)} ms`);
  await sleep(2_000);
  console.log(`Idle memory: ${residentMemory(server.pid)}`);
  console.table(await records(workspace));
  console.log(`Memory after the load: ${residentMemory(server.pid)}`);
} finally {
  await server.stop();
}
process.exit(0);
