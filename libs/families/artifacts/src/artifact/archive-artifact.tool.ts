import { Tool } from '@remit/kernel';
import type { Call, Handler } from '@remit/pipeline';
import { ArtifactSummary, EXAMPLE_ARTIFACT, OfArtifact } from './artifact.shapes.js';
import { Artifacts } from './artifacts.js';

@Tool({
  name: 'artifact_archive',
  summary: 'Hide an artifact and refuse its link. Its source and versions are kept.',
  effect: 'execute',
  level: 'ask',
  permission: 'artifacts:make',
  input: OfArtifact,
  output: ArtifactSummary,
  refuses: ['no_artifact'],
  example: EXAMPLE_ARTIFACT,
})
export class ArchiveArtifactTool implements Handler<OfArtifact, ArtifactSummary> {
  constructor(private readonly artifacts: Artifacts) {}

  async run(input: OfArtifact, call: Call): Promise<ArtifactSummary> {
    const artifact = await this.artifacts.findToChange(call, input.artifact);
    return this.artifacts.summaryOf(await this.artifacts.change(call, artifact, { archived: true }), call.seat);
  }
}
