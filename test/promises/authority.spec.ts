import { describe } from '@jest/globals';
import { holds, ROLES } from '@remit/kernel';
import { Actor } from '@remit/testing';
import { forAgents, governedRows, same, show, sweeps, writes } from './sweep.js';

const sweep = sweeps();

const routes = (tool) => tool.name === 'tool_call';
const mcpCall = (name, params) =>
  JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/call', params: { name, arguments: params } });

describe('promise 1', () => {
  sweep('nothing comes before authentication', {
    workspace: 'shared',
    brokenBy: ['cache credentials'],
    async *check({ tool, sample, server, sabotaged }) {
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
          const seen = [
            response.status,
            /^Bearer/.test(response.headers.get('www-authenticate')),
            await response.text(),
          ];
          if (!same(seen, [401, true, ''])) yield `a ${kind} credential at ${path} got ${show(seen)}`;
        }
      }
    },
  });
});

describe('promise 2', () => {
  sweep('an agent has no more than its role', {
    only: (tool) => !routes(tool) && !holds('viewer', tool.permission),
    workspace: 'shared',
    brokenBy: ['skip permissions'],
    async *check({ tool, sample, sabotaged }) {
      await sabotaged();
      const person = await sample.workspace.add(ROLES.findLast((role) => !holds(role, tool.permission)));
      for (const caller of forAgents(tool) ? [person.agent, person.console] : [person.console]) {
        const answer = await caller.call(tool.name, sample.exampleOf(tool));
        if (answer.error !== 'forbidden' || !answer.message.includes(tool.permission))
          yield `a lower role got ${show(answer)}`;
        const { paths } = await (await caller.fetch('/api/v1/openapi.json')).json();
        if (`/api/v1/${tool.name}` in paths) yield 'is listed for a lower role';
      }
    },
  });

  sweep('an agent has no more than its scope', {
    only: (tool) => forAgents(tool) && writes(tool),
    workspace: 'shared',
    brokenBy: ['skip permissions'],
    async *check({ tool, sample, server, sabotaged }) {
      const { token } = await sample.owner.console.ok('grant_issue', { name: 'Reader', effect: 'read' });
      await sabotaged();
      const answer = await Actor.withToken(server.origin, token).call(tool.name, sample.exampleOf(tool));
      if (answer.error !== 'forbidden') yield `a read-only grant got ${show(answer)}`;
    },
  });

  sweep('an allowed call is authorized again when it runs', {
    only: (tool) => forAgents(tool) && (tool.levels?.includes('ask') ?? true),
    workspace: 'fresh',
    brokenBy: ['skip permissions'],
    async *check({ tool, sample, server, sabotaged }) {
      const { workspace, owner } = sample;
      await workspace.setLevel(tool.name, 'ask');
      const id = await owner.agent.held(tool.name, sample.exampleOf(tool));
      await workspace.setLevel(tool.name, 'deny');
      const before = await governedRows(server, workspace);
      await sabotaged();
      await owner.console.ok('held_answer', { id, answer: 'allow' });
      let run;
      do [run] = (await owner.console.ok('held_search', { id })).items;
      while (run.run_state === 'queued');
      if (run.run_state !== 'failed') yield 'ran after its level became deny';
      if (!same(before, await governedRows(server, workspace))) yield 'changed data after its level became deny';
    },
  });
});

describe('promise 3', () => {
  const bothWays = (agent, name, params) =>
    Promise.all([agent.call(name, params), agent.call('tool_call', { tool: name, params })]);

  sweep('an agent cannot reach a tool that is withheld', {
    only: (tool) => !routes(tool),
    workspace: 'shared',
    brokenBy: ['treat agents as people', 'ignore levels'],
    async *check({ tool, sample, sabotaged }) {
      const { workspace, owner } = sample;
      if (forAgents(tool)) await workspace.setLevel(tool.name, 'deny');
      await sabotaged();
      const [unknown] = await bothWays(owner.agent, 'no_such_tool', {});
      for (const answer of await bothWays(owner.agent, tool.name, sample.exampleOf(tool))) {
        const alike = answer.message?.replace(tool.name, 'no_such_tool') === unknown.message;
        if (answer.error !== 'unknown_tool' || !alike) yield `got ${show(answer)}`;
      }
      const { paths } = await (await owner.agent.fetch('/api/v1/openapi.json')).json();
      if (`/api/v1/${tool.name}` in paths) yield 'is listed';
    },
  });

  sweep('an agent cannot widen its powers, even with every level at allow', {
    only: (tool) => forAgents(tool) && writes(tool),
    brokenBy: ['treat agents as people'],
    async *check({ tool, sample, sabotaged }) {
      const { workspace, owner, colleague } = sample;
      await workspace.setLevel('*', 'allow');
      await workspace.setLevel('record_archive', 'ask');
      const powers = async (person) => {
        const document = await person.console.fetch('/api/v1/openapi.json');
        const levels = document.ok ? Object.entries((await document.json()).paths) : [];
        const objects = (await person.console.call('object_search')).data?.items ?? [];
        return [
          ...levels.map(([path, item]) => `${path} at ${item.post['x-level']}`),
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
  });
});
