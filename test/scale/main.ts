// `npm run bench:tools` times every tool in a small workspace and in a large one. It runs under Jest for the sake of
// the sweeps' samples. BENCH_TOOLS is a pattern for the tools, and BENCH_KEEP a folder that keeps the filled
// instances for the next run. With it, each time is printed as it is taken.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, it } from '@jest/globals';
import { TestServer } from '@remit/testing';
import { declared, OPERATOR } from '../promises/sample.js';
import { Recorder } from '../recorder.js';
import { hasBaseline, keepBaseline, renewing } from './baseline.js';
import { CASES } from './cases.js';
import { fill, SIZES } from './fill.js';
import { out, report } from './report.js';
import { timings } from './timing.js';

const { BENCH_TOOLS = '', BENCH_KEEP } = process.env;
const AN_HOUR = 3_600_000;

const names = readdirSync(new URL('../contracts', import.meta.url))
  .flatMap((file) => /^(\w+)\.json$/.exec(file)?.[1] ?? [])
  .filter((name) => new RegExp(BENCH_TOOLS).test(name));
const times = [];

async function timeAll(server, size) {
  const renew = await renewing(server);
  const operator = await (await renew()).add('owner', OPERATOR);
  const tools = await Promise.all(names.map((tool) => operator.console.ok('tool_show', { tool })));
  const failures = [];
  for (const tool of tools) {
    const cases = CASES.filter(([name]) => name === tool.name);
    try {
      for await (const time of timings(renew, tool, cases)) {
        times.push({ ...time, size, tool: tool.name });
        if (BENCH_KEEP) out.log(`${size}, ${time.transport}, ${time.title}: ${time.ms.toFixed(0)} ms`);
      }
    } catch (error) {
      failures.push(`${tool.name}: ${error.message}`);
      out.log(`Failed: ${failures.at(-1)}`);
    }
  }
  return failures;
}

afterAll(() => report(times));

it.each(Object.keys(SIZES))(
  'every tool succeeds in the %s workspace',
  async (size) => {
    const service = await Recorder.start();
    const env = Object.assign({ REMIT_APP_IDLE_SECONDS: '2', REMIT_OPERATORS: OPERATOR }, ...declared('settings'));
    env.REMIT_EGRESS_ALLOW += `,${service.host}`;
    if (BENCH_KEEP) env.REMIT_DATA_DIR = join(BENCH_KEEP, size);
    const server = await TestServer.start({ env });
    try {
      const began = Date.now();
      if (!(await hasBaseline(server))) await keepBaseline(server, await fill(server, service, SIZES[size]));
      out.log(`The ${size} workspace was ready in ${Math.round((Date.now() - began) / 1000)} s.`);
      expect(await timeAll(server, size)).toEqual([]);
    } finally {
      await server.stop();
      service.stop();
    }
  },
  AN_HOUR,
);
