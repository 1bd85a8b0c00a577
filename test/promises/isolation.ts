import { mapSchema } from '@remit/kernel';
import { forAgents, same, show } from './findings.js';
import { canaryOf } from './sample.js';

const SECRET_NAME = /^(.*_)?(secret|password|token|private_key|api_key)s?$/;
/** A field that takes only this names the setting that holds a secret. */
const SETTING_NAME = '^[A-Z][A-Z0-9_]{0,99}$';
const CREDENTIAL = /remit[sl]?_[\w-]{43}/;

export const isolated = {
  title: "promise 4: no workspace sees or changes another's data",
  brokenBy: ['mix up workspaces'],
  async *check({ tool, trial }) {
    const { theirs, across, answer: own, theirRows } = await trial();
    // A refusal may repeat what the caller sent.
    const sent = JSON.stringify(theirs.exampleOf(tool));
    const secrets = [canaryOf(theirs.workspace), theirs.owner.email, ...Object.values(theirs.ids)];
    for (const answer of [...across.byName, ...across.byId, own]) {
      const text = JSON.stringify(answer);
      if (secrets.some((secret) => text.includes(secret) && !(answer.error && sent.includes(secret))))
        yield `leaked: ${show(answer)}`;
    }
    if (across.byName.some(({ status }) => status === 'done')) yield 'ran in a workspace that the caller is not in';
    const { before, after } = theirRows;
    const unlike = (rows, others) => rows.filter((row) => !others.some((other) => same(row, other)));
    if (!same(before, after))
      yield `changed the other workspace's rows: ${show(unlike(before, after))} to ${show(unlike(after, before))}`;
  },
};

export const secretless = {
  title: "promise 8: no tool takes or returns a secret, and Remit's own tokens are stored only as hashes",
  brokenBy: ['store tokens in the clear'],
  async *check({ tool, trial, server }) {
    const fields = [];
    for (const schema of [tool.input_schema, tool.output_schema]) {
      mapSchema(schema, (part) => {
        const named = Object.entries(part.properties ?? {});
        fields.push(...named.filter(([, { pattern }]) => pattern !== SETTING_NAME).map(([name]) => name));
        return part;
      });
    }
    if (forAgents(tool)) yield* fields.filter((name) => SECRET_NAME.test(name)).map((name) => `has a field ${name}`);

    const { sample, answer, rows } = await trial();
    const result = JSON.stringify(answer);
    if (forAgents(tool) && CREDENTIAL.test(result)) yield 'returned a credential to an agent';
    const people = await server.sql('SELECT * FROM person p JOIN credential c ON c.person_id = p.id WHERE email = $1', [
      sample.owner.email,
    ]);
    if (CREDENTIAL.test(JSON.stringify([people, rows.repeated]))) yield 'left a credential in the database';
    const kept = await server.sql(
      `SELECT encode(wrapped, 'base64') AS text FROM instance_key UNION SELECT sealed FROM secret WHERE sealed IS NOT NULL`,
    );
    if (kept.some(({ text }) => result.includes(text.slice(0, 20)))) yield 'returned a stored key or secret';
  },
};
