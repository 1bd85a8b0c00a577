import { describe } from '@jest/globals';
import { ERAS, McpClient } from '@remit/testing';
import { Ajv } from 'ajv';
import formats from 'ajv-formats';
import { callToEnd, declared, sampleWorkspace } from './sample.js';
import { forAgents, show, sweeps } from './sweep.js';

const sweep = sweeps();

const ajv = new Ajv({ strict: false });
formats(ajv);

/** An answer without what must differ between two workspaces. */
function comparable(answer, { workspace }) {
  return declared('varying')
    .reduce((text, pattern) => text.replace(pattern, '<varies>'), JSON.stringify(answer))
    .replaceAll(workspace.slug, '<slug>')
    .replace(/[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}/g, '<id>')
    .replace(/\d{4}-\d\d-\d\dT[\d:.]+Z/g, '<time>')
    .replace(/\/exports\/[\w-]+/g, '<link>')
    .replace(/"(public_key|cursor)":"[^"]*"/g, '"$1"');
}

/** The published schema admits unknown fields, so that results can grow. A tool itself must send none. */
const closed = (schema) =>
  JSON.parse(JSON.stringify(schema), (_, part) =>
    part?.type?.includes?.('object') && Object.keys(part.properties ?? {}).length > 0
      ? { ...part, additionalProperties: false }
      : part,
  );

describe('transports', () => {
  sweep('MCP of both eras and REST give the same result and the same refusal', {
    only: forAgents,
    workspace: 'fresh',
    brokenBy: ['answer MCP differently'],
    async *check({ tool, sample, server, sabotaged }) {
      await sabotaged();
      const outcomesOf = async (own, caller) => {
        const answers = [await caller.call(tool.name, { misspelt: 1 }), await callToEnd(own, tool, {}, caller)];
        return answers.map((answer) => comparable(answer, own));
      };
      const overRest = await outcomesOf(sample, sample.actor.agent);
      for (const era of ERAS) {
        const own = await sampleWorkspace(server, tool);
        const client = await McpClient.connect(own.actor.agent, era);
        const overMcp = await outcomesOf(own, client).finally(() => client.close());
        for (const [index, answer] of overMcp.entries()) {
          if (answer !== overRest[index]) yield `${era} answered ${answer}, and REST ${overRest[index]}`;
        }
      }
    },
  });

  sweep('a result has exactly the fields that its schema states', {
    brokenBy: ['return an undeclared field'],
    async *check({ tool, sample, sabotaged }) {
      await sabotaged();
      const { data } = await callToEnd(sample, tool);
      if (!ajv.validate(closed(tool.output_schema), data)) yield `${ajv.errorsText()} in ${show(data)}`;
    },
  });
});
