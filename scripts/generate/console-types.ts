import { mapSchema, type Schema } from '@remit/kernel';
import type { CataloguedTool } from '@remit/pipeline';
import { compile } from 'json-schema-to-typescript';

const bare = (schema: Schema): Schema => mapSchema(schema, (part) => ({ ...part, description: undefined }));

const closed = (properties: Record<string, Schema>): Schema => ({
  type: 'object',
  properties,
  required: Object.keys(properties),
  additionalProperties: false,
});

/** Each tool's parameters and result as TypeScript, so that the console needs nothing of the server's code. */
export function consoleTypes(tools: readonly CataloguedTool[]): Promise<string> {
  const entries = tools.map(({ name, inputSchema, outputSchema }): [string, Schema] => [
    name,
    closed({ input: bare(inputSchema), output: bare(outputSchema) }),
  ]);
  return compile(JSON.parse(JSON.stringify(closed(Object.fromEntries(entries)))) as object, 'Tools', {
    bannerComment: '// Made by `npm run generate`.',
    ignoreMinAndMaxItems: true,
  });
}
