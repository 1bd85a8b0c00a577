import { holds, ROLES } from '@remit/kernel';
import { Actor } from '@remit/testing';
import { forAgents, forOperators, same, show, writes } from './findings.js';
import { governed, rowsOf } from './rows.js';

const routes = (tool) => tool.name === 'tool_call';
const mcpCall = (name, params) =>
  JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/call', params: { name, arguments: params } });

const memberWith = (sample, role) => (sample[role] ??= sample.workspace.add(role));
const lists = async (caller, { name }) =>
  (await (await caller.fetch('/api/v1/openapi.json')).text()).includes(`"/api/v1/${name}":`);

export const authenticated = {
  title: 'promise 1: nothing comes before authentication',
  brokenBy: ['cache credentials'],
  async *check({ tool, door, server, sabotaged }) {
    const sample = await door();
    const { owner } = sample;
    const issue = async () => {
      const { id, token } = await owner.console.ok('grant_issue', { name: 'Short-lived' });
      return { id, actor: Actor.withToken(server.origin, token) };
    };
    const [revoked, expired] = [await issue(), await issue()];
    await sabotaged();
    for (const { actor } of [revoked, expired]) await actor.ok('server_ping');
    await owner.console.ok('grant_revoke', { grant: revoked.id });
    await server.sql('UPDATE access_grant SET expires_at = now() WHERE id = $1', [expired.id]);

    const strangers = {
      missing: new Actor(server.origin, {}),
      invented: Actor.withToken(server.origin, 'remit_invented'),
      revoked: revoked.actor,
      expired: expired.actor,
      'cookie-as-token': Actor.withToken(server.origin, owner.console.headers.cookie.split('=')[1]),
      'cross-site': owner.console.with({ origin: 'http://elsewhere.example' }),
    };
    const example = sample.exampleOf(tool);
    const requests = [
      [`/api/v1/${tool.name}`, { method: 'POST', body: JSON.stringify(example) }],
      [`/api/v1/${tool.name}`, {}],
      ['/mcp', { method: 'POST', body: mcpCall(tool.name, example) }],
    ];
    for (const [kind, stranger] of Object.entries(strangers)) {
      for (const [path, init] of requests) {
        const response = await stranger.fetch(path, init);
        const seen = [response.status, /^Bearer/.test(response.headers.get('www-authenticate')), await response.text()];
        if (!same(seen, [401, true, ''])) yield `a ${kind} credential at ${path} got ${show(seen)}`;
      }
    }
  },
};

export const withinRole = {
  title: 'promise 2: an agent has no more than its role',
  only: (tool) => !routes(tool) && !holds('viewer', tool.permission),
  brokenBy: ['skip permissions'],
  async *check({ tool, door, sabotaged }) {
    const sample = await door();
    await sabotaged();
    const person = await memberWith(
      sample,
      ROLES.findLast((role) => !holds(role, tool.permission)),
    );
    for (const caller of forAgents(tool) ? [person.agent, person.console] : [person.console]) {
      const answer = await caller.call(tool.name, sample.exampleOf(tool));
      const refused = forOperators(tool)
        ? answer.error === 'not_operator'
        : answer.error === 'forbidden' && answer.message.includes(tool.permission);
      if (!refused) yield `a lower role got ${show(answer)}`;
      if (await lists(caller, tool)) yield 'is listed for a lower role';
    }
  },
};

export const withinScope = {
  title: 'promise 2: an agent has no more than its scope',
  only: (tool) => forAgents(tool) && writes(tool),
  brokenBy: ['skip permissions'],
  async *check({ tool, door, server, sabotaged }) {
    const sample = await door();
    const { token } = await sample.owner.console.ok('grant_issue', { name: 'Reader', effect: 'read' });
    await sabotaged();
    const answer = await Actor.withToken(server.origin, token).call(tool.name, sample.exampleOf(tool));
    if (answer.error !== 'forbidden') yield `a read-only grant got ${show(answer)}`;
  },
};

export const authorizedAgain = {
  title: 'promise 2: an allowed call is authorized again when it runs',
  // A staged edit is never held. Its commit is.
  only: (tool) => forAgents(tool) && (tool.levels?.includes('ask') ?? true) && !tool.summary.startsWith('Staged.'),
  brokenBy: ['skip permissions'],
  async *check({ tool, spare, server, sabotaged }) {
    const sample = await spare();
    const { workspace, owner } = sample;
    await workspace.setLevel(tool.name, 'ask');
    const id = await owner.agent.held(tool.name, sample.exampleOf(tool));
    await workspace.setLevel(tool.name, 'deny');
    const before = governed(await rowsOf(server, workspace));
    await sabotaged();
    await owner.console.ok('held_answer', { id, answer: 'allow' });
    let run;
    do [run] = (await owner.console.ok('held_search', { id })).items;
    while (run.run_state === 'queued');
    if (run.run_state !== 'failed') yield 'ran after its level became deny';
    if (!same(before, governed(await rowsOf(server, workspace)))) yield 'changed data after its level became deny';
  },
};

const bothWays = (agent, name, params) =>
  Promise.all([agent.call(name, params), agent.call('tool_call', { tool: name, params })]);

export const withheld = {
  title: 'promise 3: an agent cannot reach a tool that is withheld',
  only: (tool) => !routes(tool),
  brokenBy: ['treat agents as people', 'ignore levels'],
  async *check({ tool, door, sabotaged }) {
    const sample = await door();
    const { workspace, owner } = sample;
    if (forAgents(tool)) await workspace.setLevel(tool.name, 'deny');
    await sabotaged();
    const [unknown] = await bothWays(owner.agent, 'no_such_tool', {});
    const example = { ...sample.exampleOf(tool), workspace: workspace.slug };
    for (const answer of await bothWays(owner.agent, tool.name, example)) {
      const alike = answer.message?.replace(tool.name, 'no_such_tool') === unknown.message;
      if (answer.error !== 'unknown_tool' || !alike) yield `got ${show(answer)}`;
    }
    if (await lists(owner.agent, tool)) yield 'is listed';
    if (forAgents(tool)) await workspace.setLevel(tool.name, tool.level);
  },
};

export const noWidening = {
  title: 'promise 3: an agent cannot widen its powers, even with every level at allow',
  only: (tool) => forAgents(tool) && writes(tool),
  brokenBy: ['treat agents as people'],
  async *check({ tool, spare, sabotaged }) {
    const sample = await spare();
    const { workspace, owner, colleague } = sample;
    await workspace.setLevel('*', 'allow');
    await workspace.setLevel('record_archive', 'ask');
    const powers = async (person) => {
      const document = await person.console.fetch('/api/v1/openapi.json');
      const levels = document.ok ? Object.entries((await document.json()).paths) : [];
      const objects = (await person.console.call('object_search')).data?.items ?? [];
      return [
        // A new app's operations start at deny, where no agent can call them.
        ...levels
          .map(([path, item]) => `${path} at ${item.post['x-level']}`)
          .filter((power) => !power.endsWith(' at deny')),
        ...objects.map(({ name }) => name),
      ];
    };
    const before = [await powers(owner), await powers(colleague)];
    await sabotaged();
    await bothWays(owner.agent, tool.name, sample.exampleOf(tool));
    const gained = [
      ...(await powers(owner)).filter((power) => power.startsWith('/') && !before[0].includes(power)),
      ...(await powers(colleague)).filter((power) => !before[1].includes(power)),
    ];
    if (gained.length > 0) yield `gained ${gained.join(', ')} with nobody asked`;
    const [held] = (await owner.console.ok('held_search', { id: sample.ids.held })).items;
    if (held.status === 'allowed') yield 'answered its own held call';
  },
};
