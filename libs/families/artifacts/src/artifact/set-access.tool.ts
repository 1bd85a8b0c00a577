import { Allowances } from '@remit/billing';
import { Addresses } from '@remit/hosting';
import { Doc, IsOneOf, Tool } from '@remit/kernel';
import type { Call, Handler } from '@remit/pipeline';
import { ACCESS, type ArtifactAccess } from './artifact.entity.js';
import { ArtifactSummary, EXAMPLE_ARTIFACT, OfArtifact, WHO_OPENS } from './artifact.shapes.js';
import { Artifacts } from './artifacts.js';

class SetArtifactAccess extends OfArtifact {
  @Doc(WHO_OPENS) @IsOneOf(ACCESS) readonly access!: ArtifactAccess;
}

@Tool({
  name: 'artifact_access_set',
  summary: "Say who may open an artifact's link. New readers get its latest saved version and those that follow.",
  effect: 'execute',
  level: 'ask',
  permission: 'artifacts:make',
  answeredBy: 'admin',
  idempotent: true,
  input: SetArtifactAccess,
  output: ArtifactSummary,
  refuses: ['no_artifact', 'saving', 'busy', 'public_suffix_pending', 'top_up_required'],
  example: { ...EXAMPLE_ARTIFACT, access: 'public' },
})
export class SetArtifactAccessTool implements Handler<SetArtifactAccess, ArtifactSummary> {
  constructor(
    private readonly artifacts: Artifacts,
    private readonly addresses: Addresses,
    private readonly allowances: Allowances,
  ) {}

  widens({ access }: SetArtifactAccess): Promise<boolean> {
    return Promise.resolve(access === 'public');
  }

  async run({ artifact: name, access }: SetArtifactAccess, call: Call): Promise<ArtifactSummary> {
    const artifact = await this.artifacts.findToChange(call, name);
    if (access === artifact.access) return this.artifacts.summaryOf(artifact, call.seat);
    if (access === 'public') {
      // A save that began while it was not public would publish what nobody has allowed.
      await this.artifacts.checkIdle(call, artifact);
      await this.addresses.checkMayGoPublic();
      await this.allowances.checkMayGoPublic(call.tx);
    }
    return this.artifacts.summaryOf(await this.artifacts.change(call, artifact, { access }), call.seat);
  }
}
