import { afterAll, afterEach, beforeAll, expect, it } from '@jest/globals';
import { TestServer, TestWorkspace } from '@remit/testing';
import { additionsFor, declared, sampleWorkspace } from './sample.js';

/** `SWEEP=record_ npm test -- promises` sweeps only the tools whose names match. */
const CHOSEN = new RegExp(process.env.SWEEP ?? '');

/** Every tool that the running server has, so a new one is swept without anyone adding it. */
async function catalogueOf(server) {
  const { owner } = await TestWorkspace.create(server);
  const { paths } = await (await owner.console.fetch('/api/v1/openapi.json')).json();
  return Promise.all(Object.keys(paths).map((path) => owner.console.ok('tool_show', { tool: path.split('/').pop() })));
}

/** Starts a server for the file, and returns the function that declares a sweep on it. */
export function sweeps() {
  const context = { server: undefined, tools: [] };
  beforeAll(async () => {
    context.server = await TestServer.start({ env: { REMIT_WAIT_SECONDS: '1', REMIT_APP_IDLE_SECONDS: '2' } });
    context.tools = await catalogueOf(context.server);
  });
  afterEach(() => context.server.sabotage(null));
  afterAll(() => context.server.stop());

  /**
   * `check` gets one tool and a sample workspace, and yields a sentence for each violation that it finds.
   * The sweep must find none in the real server, and some once each of `brokenBy` has been done to it.
   */
  return (title, { only = () => true, brokenBy, check, workspace: sharing = 'fresh for writes' }) => {
    async function* violations(sabotage) {
      const { server, tools } = context;
      const swept = tools.filter(only);
      expect(swept.length).toBeGreaterThan(0);
      let shared;
      for (const tool of swept.filter(({ name }) => CHOSEN.test(name))) {
        await server.sabotage(null);
        const shares =
          (sharing === 'shared' || (sharing === 'fresh for writes' && !writes(tool))) &&
          additionsFor(tool).every(({ onlyToSucceed }) => onlyToSucceed && sharing === 'shared');
        const sample = shares ? (shared ??= await sampleWorkspace(server)) : await sampleWorkspace(server, tool);
        const sabotaged = () => server.sabotage(sabotage);
        for await (const found of check({ tool, sample, server, tools, sabotaged })) yield `${tool.name}: ${found}`;
      }
    }

    it(
      title,
      async () => {
        const found = [];
        for await (const violation of violations(null)) found.push(violation);
        expect(found).toEqual([]);
      },
      1_800_000,
    );

    (process.env.SWEEP ? it.skip : it).each(brokenBy)(
      `${title}: the sweep fails if we %s`,
      async (sabotage) => {
        expect((await violations(sabotage).next()).value).toEqual(expect.any(String));
      },
      1_800_000,
    );
  };
}

/** A workspace's rows in every table that has any, as the database's superuser sees them. */
export async function rowsOf(server, { slug }, { except = [] } = {}) {
  const [{ id }] = await server.sql('SELECT id FROM workspace WHERE slug = $1', [slug]);
  const tables = await server.sql(
    `SELECT c.relname AS name, format('SELECT * FROM %I WHERE workspace_id = %L', c.relname, $1::uuid) AS query
     FROM pg_class c JOIN pg_attribute a ON a.attrelid = c.oid AND a.attname = 'workspace_id'
     WHERE c.relkind IN ('r', 'p') AND NOT c.relispartition AND c.relnamespace = 'public'::regnamespace
     UNION ALL SELECT 'workspace', format('SELECT id, slug, name, version FROM workspace WHERE id = %L', $1::uuid)
     UNION ALL SELECT 'records of ' || name, 'SELECT * FROM records.o_' || replace(id::text, '-', '')
     FROM object WHERE workspace_id = $1`,
    [id],
  );
  const selects = tables
    .filter(({ name }) => !except.includes(name))
    .map(({ name, query }) => `SELECT '${name}' AS table, to_jsonb(t) AS row FROM (${query}) t`);
  return server.sql(`${selects.join(' UNION ALL ')} ORDER BY 1, 2`);
}

export const governedRows = (server, workspace) => rowsOf(server, workspace, { except: declared('bookkeeping') });

export const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);

export const show = (answer) => JSON.stringify(answer).slice(0, 300);

export const writes = (tool) => tool.effect !== 'read';
export const forAgents = (tool) => tool.level !== 'none';
