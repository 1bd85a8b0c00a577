import { settled } from '../apps.js';
import { executes, forAgents, forOperators, same } from './findings.js';
import { rowsOf, without } from './rows.js';
import { callToEnd, canaryOf, sampleWorkspace } from './sample.js';
import { bookkeeping as metered } from './samples/billing.js';

/** Makes the same call through each caller in turn, and returns the answers under the callers' names. */
async function through(callers, call) {
  const answers = {};
  for (const [name, caller] of Object.entries(callers)) answers[name] = await call(caller);
  return answers;
}

/** Calls with the other workspace's ids, and with its name in each place that takes one. */
async function reachAcross(tool, ours, theirs) {
  const caller = ours.callerOf(tool);
  const [example, { slug }] = [theirs.exampleOf(tool), theirs.workspace];
  const call = async (from, params) => settled(from, await from.call(tool.name, params));
  return {
    byName: [
      await call(caller, { ...example, workspace: slug }),
      await call(caller.with({ 'remit-workspace': slug }), example),
    ],
    // An example with no id in it is the very call that the trial goes on to make. Operators may reach any workspace.
    byId: forOperators(tool) || same(example, ours.exampleOf(tool)) ? [] : [await call(caller, example)],
  };
}

/**
 * Runs a tool's example once, beside another workspace, and records all that the sweeps judge: a refusal, a dry run
 * and a repeat over each transport, and the rows of both workspaces between the steps.
 */
export async function trialOf({ tool, server, spare, mcp, sabotaged }) {
  const [theirs, sample] = [await spare(), await sampleWorkspace(server, tool)];
  const rest = sample.callerOf(tool);
  const callers = { REST: rest, ...(forAgents(tool) && mcp.as(rest)) };
  const rows = () => rowsOf(server, sample.workspace);
  // The meter posts a sandbox's time just after its result, which can be while we call.
  const theirRows = async () => without(await rowsOf(server, theirs.workspace), metered);
  const key = executes(tool) ? { idempotency_key: sample.workspace.slug } : {};

  await sabotaged();
  await theirs.owner.agent.ok('workspace_show');
  const theirsBefore = await theirRows();
  const across = await reachAcross(tool, sample, theirs);

  const before = await rows();
  const canary = canaryOf(sample.workspace);
  const refused = await through(callers, (caller) => caller.call(tool.name, { [canary]: canary }));
  const dry =
    executes(tool) && (await through(callers, (caller) => callToEnd(sample, tool, { ...key, dry_run: true }, caller)));
  const rehearsed = await rows();

  const answer = await callToEnd(sample, tool, key);
  const applied = await rows();

  // A repeated key gets the first result at once. Any other repeat is a call of its own, and may be held again.
  const repeated = await through(callers, async (caller) =>
    executes(tool)
      ? caller.call(tool.name, { ...sample.exampleOf(tool), ...key })
      : callToEnd(sample, tool, {}, caller),
  );
  return {
    ...{ sample, theirs, across, refused, dry, answer, repeated },
    rows: { before, rehearsed, applied, repeated: await rows() },
    theirRows: { before: theirsBefore, after: await theirRows() },
  };
}
