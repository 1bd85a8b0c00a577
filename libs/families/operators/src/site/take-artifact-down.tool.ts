import { Tool } from '@remit/kernel';
import type { Call, Handler } from '@remit/pipeline';
import { EXAMPLE_ARTIFACT, IsReason, OfArtifact, Site } from './site.shapes.js';
import { Sites } from './sites.js';

class TakeArtifactDown extends OfArtifact {
  @IsReason() readonly reason!: string;
}

@Tool({
  name: 'artifact_takedown',
  summary: 'Stop serving an artifact. Its source and versions stay.',
  effect: 'execute',
  level: 'none',
  permission: 'instance:operate',
  idempotent: true,
  input: TakeArtifactDown,
  output: Site,
  refuses: ['not_operator', 'not_found', 'no_artifact'],
  example: { ...EXAMPLE_ARTIFACT, reason: 'It asks visitors for their bank passwords.' },
})
export class TakeArtifactDownTool implements Handler<TakeArtifactDown, Site> {
  constructor(private readonly sites: Sites) {}

  run(input: TakeArtifactDown, call: Call): Promise<Site> {
    return this.sites.changeArtifact(call, input, input.reason);
  }
}
