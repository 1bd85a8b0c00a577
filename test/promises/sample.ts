import { readdirSync } from 'node:fs';
import { exampleId } from '@remit/kernel';
import { signIn, TestWorkspace } from '@remit/testing';
import { settled } from '../apps.js';
import { forOperators } from './findings.js';

/**
 * Each file in samples/ may export:
 * - `additions`: `[{ tools, prepare }]`. For a tool whose name matches `tools`, `prepare(sample, tool)` adds what its
 *   example needs. It may set `sample.ids[name]` to stand in for `exampleId(name)`, `sample.overrides` for parameters
 *   that only a running server can supply, and `sample.actor` if someone other than the owner has to call.
 * - `bookkeeping`: tables with workspaces' rows that are not governed data, and so have no versions.
 * - `varying`: patterns for the parts of results that differ from one call to the next.
 * - `settings`: a list of objects with environment variables for the server.
 * - `instanceWide`: tables that belong to no workspace.
 */
const parts = [];
for (const file of readdirSync(new URL('samples', import.meta.url))) parts.push(await import(`./samples/${file}`));

export const declared = (list) => parts.flatMap((part) => part[list] ?? []);

export const additionsFor = (tool) => declared('additions').filter(({ tools }) => tool && tools.test(tool.name));

export const OPERATOR = 'operator@example.com';

/** Every value in the sample's data contains this, so a leak of any of them is easy to find. */
export const canaryOf = (workspace) => `canary-${workspace.slug}`;

/** A workspace in which this tool's `example` succeeds. */
export async function sampleWorkspace(server, tool, existing) {
  const workspace = existing ?? (await TestWorkspace.create(server));
  const { owner } = workspace;
  const colleague = await workspace.add('member', 'colleague@example.com');
  const [record, other] = await workspace.invoices(3);
  await owner.agent.ok('record_update', { object: 'invoice', id: record, values: { note: canaryOf(workspace) } });
  const held = await owner.agent.held('record_archive', { object: 'invoice', ids: [other] });

  const sample = {
    ...{ server, workspace, owner, colleague, actor: owner, ids: { record, held }, overrides: {} },
    exampleOf({ example }) {
      let text = JSON.stringify(example);
      for (const [name, id] of Object.entries(sample.ids)) text = text.replaceAll(exampleId(name), id);
      return { ...JSON.parse(text), ...sample.overrides };
    },
    // A tool for people takes the console's cookie; any other is called as agents call it.
    callerOf: ({ level }) => (level === 'none' ? sample.actor.console : sample.actor.agent),
  };
  if (tool && forOperators(tool)) {
    sample.actor = { email: OPERATOR, console: await signIn(server, OPERATOR) };
    if ('slug' in tool.example) sample.overrides.slug = workspace.slug;
  }
  for (const { prepare } of additionsFor(tool)) await prepare(sample, tool);
  return sample;
}

/** Calls a tool with its example, and has the owner allow it if it is held. */
export async function callToEnd(sample, tool, extra = {}, caller = sample.callerOf(tool)) {
  const answer = await caller.call(tool.name, { ...sample.exampleOf(tool), ...extra });
  return answer.held ? sample.workspace.allow(answer.held.id, caller) : settled(caller, answer);
}
