import { afterAll, beforeAll, expect, it } from '@jest/globals';
import { ERAS, McpClient, TestServer, TestWorkspace } from '@remit/testing';
import { additionsFor, declared, OPERATOR, sampleWorkspace } from './sample.js';
import { trialOf } from './trial.js';

/** `SWEEP=record_ npm test -- promises` sweeps only the tools whose names match. */
const CHOSEN = new RegExp(process.env.SWEEP ?? '');
const HALF_AN_HOUR = 1_800_000;

function once(make) {
  let made;
  return () => (made ??= make());
}

/** Every tool that the running server has, so a new one is swept without anyone adding it. */
async function catalogueOf(owner) {
  const { paths } = await (await owner.console.fetch('/api/v1/openapi.json')).json();
  const names = Object.keys(paths).map((path) => path.split('/').pop());
  const tools = await Promise.all(names.map((tool) => owner.console.ok('tool_show', { tool })));
  // A sabotaged sweep ends at its first finding, so the tools that need the least set-up go first.
  return tools.sort((a, b) => additionsFor(a).length - additionsFor(b).length);
}

/** A client of each era. Connecting compiles every tool's schema, so they stay connected and change their token. */
async function mcpClients({ origin, headers: first }) {
  const headers = { ...first };
  const clients = {};
  for (const era of ERAS) clients[era] = await McpClient.connect({ origin, headers }, era);
  return {
    as(agent) {
      Object.assign(headers, agent.headers);
      return clients;
    },
    close: () => Promise.all(Object.values(clients).map((client) => client.close())),
  };
}

/**
 * Declares a test for each sweep, and one for each sabotage in its `brokenBy`, under which it has to find something.
 *
 * A sweep's `check` yields a sentence for each violation that it finds with one tool. The sweeps take their turns at
 * that tool in the order given, and share a scene, whose parts are made when first asked for:
 * - `door()`: a plain workspace that all tools share, for calls that are turned away at once.
 * - `spare()`: a workspace in which the tool's example would succeed. Only the last sweep may let it.
 * - `trial()`: the record of the example's one real run, in another such workspace.
 */
export function declareSweeps(sweeps) {
  let server, tools, mcp;
  const found = new Map(sweeps.map((sweep) => [sweep, []]));

  async function* violations(chosen, sabotage) {
    const door = once(() => sampleWorkspace(server));
    const sabotaged = () => sabotage && server.sabotage(sabotage);
    for (const tool of tools.filter(({ name }) => CHOSEN.test(name))) {
      await server.sabotage(null);
      const spare = once(() => sampleWorkspace(server, tool));
      const trial = once(() => trialOf({ tool, server, spare, mcp, sabotaged }));
      for (const sweep of chosen.filter(({ only = () => true }) => only(tool))) {
        try {
          for await (const text of sweep.check({ tool, server, door, spare, trial, sabotaged }))
            yield { sweep, text: `${tool.name}: ${text}` };
        } catch (error) {
          // A check that breaks down has not noticed the sabotage.
          if (sabotage) throw error;
          yield { sweep, text: `${tool.name}: could not be checked: ${error.stack}` };
        }
      }
    }
  }

  beforeAll(async () => {
    const env = { REMIT_WAIT_SECONDS: '1', REMIT_APP_IDLE_SECONDS: '2', REMIT_OPERATORS: OPERATOR };
    server = await TestServer.start({ env: Object.assign(env, ...declared('settings')) });
    const workspace = await TestWorkspace.create(server);
    tools = await catalogueOf(await workspace.add('owner', OPERATOR));
    mcp = await mcpClients(workspace.owner.agent);
    for await (const { sweep, text } of violations(sweeps, null)) found.get(sweep).push(text);
  }, HALF_AN_HOUR);

  afterAll(async () => {
    await mcp?.close();
    await server.stop();
  });

  for (const sweep of sweeps) {
    it(sweep.title, () => {
      expect(tools.filter(sweep.only ?? (() => true)).length).toBeGreaterThan(0);
      expect(found.get(sweep)).toEqual([]);
    });

    (process.env.SWEEP ? it.skip : it).each(sweep.brokenBy)(
      `${sweep.title}: the sweep fails if we %s`,
      async (sabotage) => {
        expect((await violations([sweep], sabotage).next()).value).toEqual({ sweep, text: expect.any(String) });
      },
      HALF_AN_HOUR,
    );
  }
}
