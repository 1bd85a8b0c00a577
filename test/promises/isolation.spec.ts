import { describe, expect, it } from '@jest/globals';
import { TestServer } from '@remit/testing';
import { Client } from 'pg';
import { callToEnd, canaryOf, declared, sampleWorkspace } from './sample.js';
import { forAgents, rowsOf, same, show, sweeps } from './sweep.js';

const sweep = sweeps();

describe('promise 4', () => {
  sweep("no workspace sees or changes another's data", {
    brokenBy: ['mix up workspaces'],
    async *check({ tool, sample: theirs, server, sabotaged }) {
      const ours = await sampleWorkspace(server, tool);
      await sabotaged();
      await theirs.owner.agent.ok('workspace_show');
      const before = await rowsOf(server, theirs.workspace);

      const caller = ours.callerOf(tool);
      const answers = [
        await caller.call(tool.name, theirs.exampleOf(tool)),
        await caller.call(tool.name, { ...theirs.exampleOf(tool), workspace: theirs.workspace.slug }),
        await caller.with({ 'remit-workspace': theirs.workspace.slug }).call(tool.name, theirs.exampleOf(tool)),
        await caller.call(tool.name, ours.exampleOf(tool)),
      ];
      // A refusal may repeat what the caller sent, and a result may be named after it.
      const sent = JSON.stringify(theirs.exampleOf(tool));
      const secrets = [canaryOf(theirs.workspace), theirs.owner.email, ...Object.values(theirs.ids)];
      for (const answer of answers) {
        const text = JSON.stringify(answer);
        if (secrets.some((secret) => text.includes(secret) && !(answer.error && sent.includes(secret))))
          yield `leaked: ${show(answer)}`;
      }
      if (answers.slice(1, 3).some(({ status }) => status === 'done'))
        yield 'ran in a workspace that the caller is not in';
      if (!same(before, await rowsOf(server, theirs.workspace))) yield "changed the other workspace's rows";
    },
  });

  it('has row-level security as a second wall, which the application cannot take down', async () => {
    const server = await TestServer.start();
    const app = new Client(server.databaseAs('remit_app'));
    try {
      const [ours, theirs] = [await sampleWorkspace(server), await sampleWorkspace(server)];
      const tables = await server.sql(
        `SELECT c.oid::regclass::text AS name, c.relrowsecurity AND c.relforcerowsecurity AS forced FROM pg_class c
         WHERE c.relkind IN ('r', 'p') AND NOT c.relispartition AND c.relnamespace::regnamespace::text IN ('public', 'records')`,
      );
      const instanceWide = declared('instanceWide').sort();
      expect(
        tables
          .filter(({ forced }) => !forced)
          .map(({ name }) => name)
          .sort(),
      ).toEqual(instanceWide);

      await app.connect();
      const [{ id }] = await server.sql('SELECT id FROM workspace WHERE slug = $1', [ours.workspace.slug]);
      const everything = async () => {
        const found = [];
        for (const { name } of tables.filter(({ forced }) => forced))
          found.push(...(await app.query(`SELECT * FROM ${name}`)).rows);
        return JSON.stringify(found);
      };
      expect(await everything()).toBe('[]');
      await app.query(`SELECT set_config('remit.workspace', $1, false)`, [id]);
      expect(await everything()).toContain(canaryOf(ours.workspace));
      expect(await everything()).not.toContain(theirs.workspace.slug);

      for (const statement of [
        'ALTER TABLE member DISABLE ROW LEVEL SECURITY',
        'DROP POLICY own_workspace ON member',
        'SET ROLE remit',
        'DELETE FROM event',
        `UPDATE version SET state = '{}'`,
        `SELECT * FROM event_${new Date().toISOString().slice(0, 7).replace('-', '_')}`,
      ]) {
        await expect(app.query(statement)).rejects.toMatchObject({ code: '42501' });
      }
    } finally {
      await app.end();
      await server.stop();
    }
  });
});

describe('promise 8', () => {
  const SECRET_NAME = /^(.*_)?(secret|password|token|private_key|api_key)s?$/;
  const CREDENTIAL = /remit[sl]?_[\w-]{43}/;

  sweep("no tool takes or returns a secret, and Remit's own tokens are stored only as hashes", {
    brokenBy: ['store tokens in the clear'],
    async *check({ tool, sample, server, sabotaged }) {
      await sabotaged();
      const fields = [...JSON.stringify([tool.input_schema, tool.output_schema]).matchAll(/"(\w+)":\{/g)].map(
        ([, name]) => name,
      );
      if (forAgents(tool)) yield* fields.filter((name) => SECRET_NAME.test(name)).map((name) => `has a field ${name}`);

      const options = tool.effect === 'execute' ? { idempotency_key: 'stored' } : {};
      const answer = JSON.stringify(await callToEnd(sample, tool, options));
      if (forAgents(tool) && CREDENTIAL.test(answer)) yield 'returned a credential to an agent';
      const people = await server.sql(
        'SELECT * FROM person p JOIN credential c ON c.person_id = p.id WHERE email = $1',
        [sample.owner.email],
      );
      const stored = JSON.stringify([people, await rowsOf(server, sample.workspace)]);
      if (CREDENTIAL.test(stored)) yield 'left a credential in the database';
      const [{ wrapped }] = await server.sql(
        `SELECT encode(wrapped_private_key, 'base64') AS wrapped FROM workspace WHERE slug = $1`,
        [sample.workspace.slug],
      );
      if (answer.includes(wrapped.slice(0, 20))) yield "returned the workspace's private key";
    },
  });
});
