import type { Tool } from '@modelcontextprotocol/server';
import { mapSchema, type Schema } from '@remit/kernel';
import type { CataloguedTool, Offer } from '@remit/pipeline';

const outputSchemas = new WeakMap<CataloguedTool, Schema>();

/** Clients check results against this, and models do not read it. tool_show has the descriptions. */
function bareOutputSchema(tool: CataloguedTool): Schema {
  const schema =
    outputSchemas.get(tool) ?? mapSchema(tool.replySchema(), (part) => ({ ...part, description: undefined }));
  outputSchemas.set(tool, schema);
  return schema;
}

/** A tool as `tools/list` shows it. */
export function entryOf({ tool, level }: Offer, withWorkspace: boolean): Tool {
  const { name, version, spec } = tool;
  const reads = spec.effect === 'read';
  const notes = [
    spec.summary,
    level === 'ask' && 'Waits for a person to allow it.',
    spec.replacedBy !== undefined && `Replaced by ${spec.replacedBy}.`,
  ];
  return {
    name,
    description: notes.filter(Boolean).join(' '),
    inputSchema: withWorkspace ? tool.fullInputSchema : tool.inputSchema,
    outputSchema: bareOutputSchema(tool),
    annotations: {
      readOnlyHint: reads,
      destructiveHint: spec.effect === 'execute' && !spec.additive,
      idempotentHint: reads || (spec.idempotent ?? false),
      openWorldHint: spec.openWorld ?? false,
    },
    _meta: { 'remit/effect': spec.effect, 'remit/level': level, 'remit/version': version },
  };
}
