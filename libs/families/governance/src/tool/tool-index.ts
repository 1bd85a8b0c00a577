import { Injectable } from '@nestjs/common';
import { Catalogue, type CataloguedTool, type Offer } from '@remit/pipeline';
import MiniSearch from 'minisearch';

/** Everyday words, by the catalogue's word for them. */
const SYNONYMS: Record<string, string> = {
  search: 'list find query filter',
  show: 'get read describe fetch',
  archive: 'delete remove drop',
  set: 'update change edit rename modify',
  create: 'add make new insert',
  record: 'row entry',
  object: 'table',
  dimension: 'column field',
  member: 'user people person',
  event: 'audit log trail',
  held: 'pending approval',
};
const CANONICAL = new Map(
  Object.entries(SYNONYMS).flatMap(([word, others]) => others.split(' ').map((other) => [other, word] as const)),
);
const FILLERS = new Set(
  'a all an and by can do for from how i in is it me my of on or that the this to with'.split(' '),
);

function termOf(word: string): string | null {
  const lower = word.toLowerCase();
  if (FILLERS.has(lower)) return null;
  const singular = lower.replace(/(?<=..)ies$/, 'y').replace(/(?<=..[^s])s$/, '');
  return CANONICAL.get(singular) ?? singular;
}

/** Ranked search over the catalogue. */
@Injectable()
export class ToolIndex {
  private built: { tools: readonly CataloguedTool[]; index: MiniSearch } | undefined;

  constructor(private readonly catalogue: Catalogue) {}

  /** The offers that match, best first. An exact name always leads. */
  rank(offers: readonly Offer[], keyword: string): Offer[] {
    const hits = this.index().search(keyword, { boost: { name: 4 }, prefix: true, fuzzy: 0.2 });
    const names = new Set([keyword.trim(), ...hits.map(({ id }) => String(id))]);
    const byName = new Map(offers.map((offer) => [offer.tool.name, offer]));
    return [...names].flatMap((name) => byName.get(name) ?? []);
  }

  private index(): MiniSearch {
    const { tools } = this.catalogue;
    if (this.built?.tools !== tools) {
      const index = new MiniSearch({ idField: 'name', fields: ['name', 'summary', 'family'], processTerm: termOf });
      index.addAll(tools.map(({ name, family, spec }) => ({ name, family, summary: spec.summary })));
      this.built = { tools, index };
    }
    return this.built.index;
  }
}
