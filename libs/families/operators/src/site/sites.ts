import { Injectable } from '@nestjs/common';
import { Apps, type App } from '@remit/apps';
import { Artifacts } from '@remit/artifacts';
import { fieldChanges, quote, Refusal } from '@remit/kernel';
import type { Call } from '@remit/pipeline';
import { Targets } from '../targets.js';
import type { OfApp, OfArtifact, Site } from './site.shapes.js';

/** What operators change of a workspace's apps and artifacts. Each change is a version in that workspace. */
@Injectable()
export class Sites {
  constructor(
    private readonly targets: Targets,
    private readonly apps: Apps,
    private readonly artifacts: Artifacts,
  ) {}

  changeApp(
    call: Call,
    { slug, app: given }: OfApp,
    changes: Partial<Pick<App, 'takenDown' | 'limits'>>,
  ): Promise<Site> {
    return this.targets.within(call, slug, async () => {
      const found = await this.apps.find(call, given);
      const differs = fieldChanges({ ...found }, { ...found, ...changes }).length > 0;
      const app = differs ? await this.apps.change(call, found, changes) : found;
      const { name, url, access } = this.apps.summaryOf(app);
      return { kind: 'app', slug, name, url, access, taken_down: app.takenDown, limits: app.limits };
    });
  }

  changeArtifact(call: Call, { slug, artifact: given }: OfArtifact, takenDown: string | null): Promise<Site> {
    return this.targets.within(call, slug, async () => {
      const artifact = await this.artifacts.named(call.db, given);
      if (!artifact) throw new Refusal('no_artifact', `${slug} has no artifact ${quote(given)}.`);
      if (artifact.takenDown !== takenDown) await this.artifacts.change(call, artifact, { takenDown });
      const { name, access } = artifact;
      const url = this.artifacts.urlOf(artifact);
      return { kind: 'artifact', slug, name, url, access, taken_down: takenDown, limits: {} };
    });
  }
}
