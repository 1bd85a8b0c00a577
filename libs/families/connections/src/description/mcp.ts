import { Gathering, Unreadable, type Description } from './description.js';
import { Inputs } from './inputs.js';
import { listOf, objectOf, plain, textOf } from './loose.js';
import { References } from './references.js';
import { sampleOf } from './samples.js';
import { draftOf } from './schemas.js';

/** Reads the result of `tools/list`. What a server says of its own tools' effects cannot be checked, so none is a read. */
export function describeMcp(document: unknown): Description {
  const gathering = new Gathering();
  for (const { name, title, description, inputSchema, outputSchema } of listOf(objectOf(document).tools).map(
    objectOf,
  )) {
    const tool = textOf(name);
    gathering.add(`tool ${tool ?? ''}`, () => {
      if (tool === undefined) throw new Unreadable('It has no name.');
      const given = objectOf(inputSchema);
      const references = new References(given);
      const draft = draftOf(references, given);
      const inputs = new Inputs();
      const from = inputs.addBody(
        { ...draft, types: ['object'], additionalProperties: draft.additionalProperties ?? false },
        sampleOf(references, given, 'request'),
        undefined,
      );
      const body = outputSchema ? sampleOf(new References(objectOf(outputSchema)), outputSchema, 'reply') : 'text';
      return {
        ...{ title: tool, effect: 'execute', keywords: plain(title, 100) },
        summary: plain(description ?? title, 600) || plain(tool, 200),
        definition: { ...inputs.result, call: { protocol: 'mcp', tool, from }, sample: { status: 200, body } },
      };
    });
  }
  return { operations: gathering.operations, leftOut: gathering.leftOut };
}
