import { ERAS } from '@remit/testing';
import { Ajv } from 'ajv';
import formats from 'ajv-formats';
import { forAgents, show } from './findings.js';
import { declared } from './sample.js';

const ajv = new Ajv({ strict: false });
formats(ajv);

/** An answer without what must differ between two calls. */
function comparable(answer) {
  return declared('varying')
    .reduce((text, pattern) => text.replace(pattern, '<varies>'), JSON.stringify(answer))
    .replace(/[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}/g, '<id>')
    .replace(/\d{4}-\d\d-\d\dT[\d:.]+Z/g, '<time>')
    .replace(/\/exports\/[\w-]+/g, '<link>')
    .replace(/"(cursor)":"[^"]*"/g, '"$1"');
}

/** The published schema admits unknown fields, so that results can grow. A tool itself must send none. */
const closed = (schema) =>
  JSON.parse(JSON.stringify(schema), (_, part) =>
    part?.type?.includes?.('object') && Object.keys(part.properties ?? {}).length > 0
      ? { ...part, additionalProperties: false }
      : part,
  );

export const sameEverywhere = {
  title: 'MCP of both eras and REST give the same refusal, dry run and result',
  only: forAgents,
  brokenBy: ['answer MCP differently'],
  async *check({ trial }) {
    const { refused, dry, repeated } = await trial();
    for (const answers of [refused, dry, repeated].filter(Boolean)) {
      const overRest = comparable(answers.REST);
      for (const era of ERAS) {
        const overMcp = comparable(answers[era]);
        if (overMcp !== overRest) yield `${era} answered ${overMcp}, and REST ${overRest}`;
      }
    }
  },
};

export const trueToSchema = {
  title: 'a result has exactly the fields that its schema states',
  brokenBy: ['return an undeclared field'],
  async *check({ tool, trial }) {
    const { data } = (await trial()).answer;
    if (!ajv.validate(closed(tool.output_schema), data)) yield `${ajv.errorsText()} in ${show(data)}`;
  },
};
