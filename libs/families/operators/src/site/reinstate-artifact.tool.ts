import { Tool } from '@remit/kernel';
import type { Call, Handler } from '@remit/pipeline';
import { EXAMPLE_ARTIFACT, OfArtifact, Site } from './site.shapes.js';
import { Sites } from './sites.js';

@Tool({
  name: 'artifact_reinstate',
  summary: 'Serve an artifact again that was taken down.',
  effect: 'execute',
  level: 'none',
  permission: 'instance:operate',
  idempotent: true,
  input: OfArtifact,
  output: Site,
  refuses: ['not_operator', 'not_found', 'no_artifact'],
  example: EXAMPLE_ARTIFACT,
})
export class ReinstateArtifactTool implements Handler<OfArtifact, Site> {
  constructor(private readonly sites: Sites) {}

  run(input: OfArtifact, call: Call): Promise<Site> {
    return this.sites.changeArtifact(call, input, null);
  }
}
