import { EXAMPLE_IDS } from '@remit/kernel';
import { TestWorkspace } from '@remit/testing';

/** Every value in the sample's data contains this, so a leak of any of them is easy to find. */
export const canaryOf = (workspace) => `canary-${workspace.slug}`;

/**
 * The workspace in which every tool's `example` succeeds. A tool whose example needs something more adds it here:
 * a thing with a fixed name, or one whose id stands in for an entry of EXAMPLE_IDS.
 */
export async function sampleWorkspace(server) {
  const workspace = await TestWorkspace.create(server);
  const { owner } = workspace;
  const colleague = await workspace.add('member', 'colleague@example.com');
  const [record, other] = await workspace.invoices(3);
  await owner.agent.ok('record_update', { object: 'invoice', id: record, values: { note: canaryOf(workspace) } });
  const ids = {
    record,
    held: await owner.agent.held('record_archive', { object: 'invoice', ids: [other] }),
    grant: (await colleague.agent.ok('user_whoami')).grant.id,
  };

  const exampleOf = (tool) => {
    let text = JSON.stringify(tool.example);
    for (const [name, id] of Object.entries(EXAMPLE_IDS)) text = text.replaceAll(id, ids[name]);
    // A slug is unique on the whole instance, and many samples share one.
    return JSON.parse(text, (key, value) => (key === 'slug' ? `${value}-${workspace.slug}` : value));
  };
  // A tool for people takes the console's cookie; any other is called as agents call it.
  const callerOf = (tool) => (tool.level === 'none' ? owner.console : owner.agent);
  return { workspace, owner, colleague, ids, exampleOf, callerOf };
}

/** Calls a tool with its example, and has the owner allow it if it is held. */
export async function callToEnd(sample, tool, extra = {}, caller = sample.callerOf(tool)) {
  const answer = await caller.call(tool.name, { ...sample.exampleOf(tool), ...extra });
  return answer.held ? sample.workspace.allow(answer.held.id, caller) : answer;
}
