import { Tool } from '@remit/kernel';
import type { Call, Handler } from '@remit/pipeline';
import { ArtifactSummary, EXAMPLE_ARTIFACT, OfArtifact } from './artifact.shapes.js';
import { Artifacts } from './artifacts.js';

@Tool({
  name: 'artifact_unarchive',
  summary: 'Bring an archived artifact back, for its maker alone.',
  effect: 'execute',
  level: 'allow',
  permission: 'artifacts:make',
  idempotent: true,
  input: OfArtifact,
  output: ArtifactSummary,
  refuses: ['no_artifact'],
  example: EXAMPLE_ARTIFACT,
})
export class UnarchiveArtifactTool implements Handler<OfArtifact, ArtifactSummary> {
  constructor(private readonly artifacts: Artifacts) {}

  async run(input: OfArtifact, call: Call): Promise<ArtifactSummary> {
    const artifact = await this.artifacts.findToChange(call, input.artifact, { evenArchived: true });
    const back =
      artifact.archived && (await this.artifacts.change(call, artifact, { archived: false, access: 'self' }));
    return this.artifacts.summaryOf(back || artifact, call.seat);
  }
}
