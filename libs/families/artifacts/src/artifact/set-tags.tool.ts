import { Doc, IsListOf, Tool } from '@remit/kernel';
import type { Call, Handler } from '@remit/pipeline';
import { ArrayMaxSize } from 'class-validator';
import { ArtifactSummary, EXAMPLE_ARTIFACT, OfArtifact } from './artifact.shapes.js';
import { Artifacts, tagOf } from './artifacts.js';

class SetTags extends OfArtifact {
  @Doc('All its tags. They are kept in lower case.')
  @IsListOf({ type: 'string', maxLength: 50 })
  @ArrayMaxSize(20)
  readonly tags!: readonly string[];
}

@Tool({
  name: 'artifact_tags_set',
  summary: "Replace an artifact's tags, by which artifact_search finds it.",
  effect: 'execute',
  level: 'allow',
  permission: 'artifacts:make',
  idempotent: true,
  input: SetTags,
  output: ArtifactSummary,
  refuses: ['no_artifact'],
  example: { ...EXAMPLE_ARTIFACT, tags: ['finance', 'board'] },
})
export class SetTagsTool implements Handler<SetTags, ArtifactSummary> {
  constructor(private readonly artifacts: Artifacts) {}

  async run(input: SetTags, call: Call): Promise<ArtifactSummary> {
    const artifact = await this.artifacts.findToChange(call, input.artifact);
    const tags = [...new Set(input.tags.map(tagOf).filter(Boolean))];
    return this.artifacts.summaryOf(await this.artifacts.change(call, artifact, { tags }), call.seat);
  }
}
