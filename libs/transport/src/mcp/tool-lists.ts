import type { Tool } from '@modelcontextprotocol/server';
import { Injectable } from '@nestjs/common';
import { didYouMean, extensible, mapSchema, quote, Refusal, type Schema } from '@remit/kernel';
import { Access, Catalogue, type CataloguedTool, type Offer } from '@remit/pipeline';
import { encodedOnce } from '../encodings.js';
import { Surface } from './surface.js';
import type { Visit } from './visit.js';

const CORE = 'core';
const ANY_OBJECT: Schema = { type: 'object' };

const outputSchemas = new WeakMap<CataloguedTool, Schema>();

/** Clients check results against this and models do not read it, so it has no descriptions and repeats no envelope. */
function outputSchemaOf(tool: CataloguedTool): Schema {
  let schema = outputSchemas.get(tool);
  if (!schema) {
    const own = mapSchema(extensible(tool.outputSchema), (part) => ({ ...part, description: undefined }));
    const data = tool.spec.effect === 'execute' ? { anyOf: [own, { ...ANY_OBJECT, required: ['dry_run'] }] } : own;
    const status: Schema = { type: 'string', enum: ['done', 'held', 'running'] };
    const properties = { status, data, held: ANY_OBJECT, exec: ANY_OBJECT, meta: ANY_OBJECT };
    outputSchemas.set(tool, (schema = { type: 'object', properties, required: ['status', 'meta'] }));
  }
  return schema;
}

interface Manner {
  readonly withWorkspace: boolean;
  readonly brief: boolean;
}

function entryOf({ tool, level }: Offer, { withWorkspace, brief }: Manner): Tool {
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
    outputSchema: brief ? ANY_OBJECT : outputSchemaOf(tool),
    annotations: {
      readOnlyHint: reads,
      destructiveHint: spec.effect === 'execute' && !spec.additive,
      idempotentHint: reads || (spec.idempotent ?? false),
      openWorldHint: spec.openWorld ?? false,
    },
    ...(!brief && { _meta: { 'remit/effect': spec.effect, 'remit/level': level, 'remit/version': version } }),
  };
}

function encodingOf(offer: Offer, manner: Manner): Buffer {
  const variant = ['entry', offer.level, manner.withWorkspace, manner.brief].join();
  return encodedOnce(offer.tool, variant, () => JSON.stringify(entryOf(offer, manner)));
}

/** `tools/list`: one page of what the caller may call, narrowed by `?tools=` for clients with a cap. */
@Injectable()
export class ToolLists {
  constructor(
    private readonly catalogue: Catalogue,
    private readonly access: Access,
    private readonly surface: Surface,
  ) {}

  /** Reads the endpoint's query string. A mistyped option is refused, or the client would silently get every tool. */
  selectionIn(query: URLSearchParams): string[] {
    const stranger = [...query.keys()].find((option) => option !== 'tools');
    if (stranger !== undefined) {
      throw new Refusal('invalid', `Unknown query parameter ${quote(stranger)}. The only one is "tools".`);
    }
    const chosen = query.getAll('tools').flatMap((list) => list.split(',').map((entry) => entry.trim()));
    const known = [CORE, ...this.catalogue.families];
    const unknown = chosen.find((entry) => !known.includes(entry));
    if (unknown === undefined) return chosen;
    throw new Refusal(
      'invalid',
      `tools takes ${known.join(', ')}; got ${quote(unknown)}.${didYouMean(unknown, known)}`,
    );
  }

  list(visit: Visit): Promise<Tool[]> {
    return this.offered(visit, entryOf);
  }

  /** The same entries, each as JSON. */
  encoded(visit: Visit): Promise<Buffer[]> {
    return this.offered(visit, encodingOf);
  }

  private async offered<Entry>(
    { caller: whoIsCalling, tools: chosen = [] }: Visit,
    write: (offer: Offer, manner: Manner) => Entry,
  ): Promise<Entry[]> {
    const caller = await whoIsCalling();
    const brief = chosen.includes(CORE);
    const named = [...this.surface.essential, ...(brief ? this.surface.core : [])];
    return (await this.access.offers(caller))
      .filter(({ tool }) => chosen.length === 0 || chosen.includes(tool.family) || named.includes(tool.name))
      .map((offer) => write(offer, { withWorkspace: caller.seats.length > 1, brief }));
  }
}
