import { eventually } from '@remit/testing';
import { Ajv } from 'ajv';
import formats from 'ajv-formats';
import { request } from 'undici';
import { settled } from '../apps.js';
import { WIRES } from '../bench/drivers.js';
import { quantile } from '../bench/measure.js';
import { executes, forAgents, show } from '../promises/findings.js';
import { sampleWorkspace } from '../promises/sample.js';

const READS = 3;
const TRANSPORTS = { REST: WIRES.REST, MCP: WIRES['MCP 2026'] };

const ajv = new Ajv({ strict: false });
formats(ajv);

async function send(tool, caller, wire, params) {
  const { path, headers, body } = wire.request(tool.name, params);
  const sent = { ...caller.headers, 'content-type': 'application/json', ...headers };
  const response = await request(caller.origin + path, { method: 'POST', headers: sent, body: JSON.stringify(body) });
  return settled(caller, wire.answer(await response.body.text()) ?? {});
}

/** The tools that REST has shown to ask whatever their level. Over MCP, their calls stay open until the answer. */
const alwaysAsking = new Set();

/**
 * The time from the request to the result, which has to be a success that fits the tool's schema. A call that is held
 * is timed from the person's answer.
 */
async function timeOf({ owner }, tool, caller, wire, params) {
  let began = performance.now();
  let result = send(tool, caller, wire, params);
  if (wire === WIRES.REST && (await result).held) alwaysAsking.add(tool.name);
  if (alwaysAsking.has(tool.name) && !params.dry_run) {
    const { id } = await eventually(async () => (await caller.ok('held_search', { keyword: tool.name })).items[0]);
    began = performance.now();
    await owner.console.ok('held_answer', { id, answer: 'allow' });
    if (wire === WIRES.REST) result = caller.call('held_wait', { id }).then((answer) => settled(caller, answer));
  }
  const answer = await result;
  const ms = performance.now() - began;
  if (answer.status !== 'done') throw new Error(`It answered ${show(answer)}`);
  if (!params.dry_run && !ajv.validate(tool.output_schema, answer.data)) throw new Error(ajv.errorsText());
  return ms;
}

async function medianOf(...call) {
  // The first call compiles code and plans queries.
  const first = await timeOf(...call);
  if (first > 1000) return timeOf(...call);
  const times = [];
  while (times.length < READS) times.push(await timeOf(...call));
  return quantile(times, 0.5);
}

/** Yields the time of a tool's example over each of its transports, and then of its other cases. */
export async function* timings(renew, tool, cases) {
  const prepared = async () => {
    const workspace = await renew();
    const sample = await sampleWorkspace(workspace.server, tool, workspace);
    // What is timed is the work, and not the wait for a person. A tool that refuses this level is held.
    if (tool.level === 'ask') await workspace.owner.console.call('tool_level_set', { tool: tool.name, level: 'allow' });
    if (tool.name === 'held_wait') await workspace.allow(sample.ids.held);
    return sample;
  };
  const transports = Object.entries(TRANSPORTS).filter(([name]) => forAgents(tool) || name === 'REST');

  if (tool.effect !== 'read') {
    for (const [transport, wire] of transports) {
      const sample = await prepared();
      const [caller, example] = [sample.callerOf(tool), sample.exampleOf(tool)];
      if (executes(tool)) await timeOf(sample, tool, caller, wire, { ...example, dry_run: true });
      yield { title: tool.name, transport, ms: await timeOf(sample, tool, caller, wire, example) };
    }
    return;
  }
  const sample = await prepared();
  for (const [, title, given, who = 'actor'] of [[tool.name, '', sample.exampleOf(tool)], ...cases]) {
    const params = typeof given === 'function' ? await given(sample) : given;
    const caller = forAgents(tool) ? sample[who].agent : sample[who].console;
    for (const [transport, wire] of transports)
      yield {
        title: title ? `${tool.name}: ${title}` : tool.name,
        transport,
        ms: await medianOf(sample, tool, caller, wire, params),
      };
  }
}
