import { Doc, IsName, IsOneOf, pageOf, PageOf, Search, Tool } from '@remit/kernel';
import type { Call, Handler } from '@remit/pipeline';
import { IsBoolean, IsOptional } from 'class-validator';
import { KINDS, type Kind } from './artifact.entity.js';
import { ArtifactSummary } from './artifact.shapes.js';
import { Artifacts, tagOf } from './artifacts.js';

class SearchArtifacts extends Search {
  @Doc('Only those with this tag.') @IsOptional() @IsName() readonly tag?: string;
  @Doc('Only those of this kind.') @IsOptional() @IsOneOf(KINDS) readonly kind?: Kind;
  @Doc('List the archived ones instead.') @IsOptional() @IsBoolean() readonly archived?: boolean;
}

class ArtifactPage extends PageOf(ArtifactSummary) {}

@Tool({
  name: 'artifact_search',
  summary: 'List your artifacts and those shared with you, newest first, with the link of each.',
  effect: 'read',
  level: 'allow',
  permission: 'artifacts:open',
  input: SearchArtifacts,
  output: ArtifactPage,
  refuses: [],
  example: { kind: 'document' },
})
export class SearchArtifactsTool implements Handler<SearchArtifacts, ArtifactPage> {
  constructor(private readonly artifacts: Artifacts) {}

  async run({ tag, kind, archived, ...search }: SearchArtifacts, call: Call): Promise<ArtifactPage> {
    const found = (await this.artifacts.seenBy(call, archived)).filter(
      (artifact) => (!kind || artifact.kind === kind) && (!tag || artifact.tags.includes(tagOf(tag))),
    );
    const page = pageOf(found, search, ({ name, tags }) => [name, ...tags].join(' '));
    return { ...page, items: page.items.map((artifact) => this.artifacts.summaryOf(artifact, call.seat)) };
  }
}
