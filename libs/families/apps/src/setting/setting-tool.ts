import { Injectable } from '@nestjs/common';
import { Refusal } from '@remit/kernel';
import type { Call } from '@remit/pipeline';
import type { App } from '../app/app.entity.js';
import { Apps } from '../app/apps.js';
import { refOf } from '../branch/branch.entity.js';
import { Branches } from '../branch/branches.js';
import { readManifest, settingsIn, type DeclaredSetting, type Manifest } from '../manifest/manifest.js';
import { Releases } from '../release/releases.js';
import { Runner } from '../runner/runner.js';
import { Settings } from './settings.js';

/** A tool about one app's settings. */
@Injectable()
export abstract class SettingTool {
  constructor(
    protected readonly apps: Apps,
    protected readonly settings: Settings,
    private readonly branches: Branches,
    private readonly releases: Releases,
    private readonly runner: Runner,
  ) {}

  /** What production and the open branches declare, so that a setting can be there before its code is promoted. */
  protected async declared({ db }: Call, app: App): Promise<Map<string, DeclaredSetting>> {
    const manifests: Manifest[] = [];
    for (const { name } of await this.branches.open(db, app.id)) {
      const repository = (await this.runner.machine()).repository(app.id);
      const head = repository.find(refOf(name));
      try {
        if (head !== undefined) manifests.push(await readManifest(repository, head));
      } catch (error) {
        // The branch's preview says what is wrong with its file.
        if (!(error instanceof Refusal)) throw error;
      }
    }
    manifests.push((await this.releases.current(db, app.id)).manifest);
    return new Map(manifests.flatMap((manifest) => [...settingsIn(manifest)]));
  }

  /** A process gets its `env` as it starts. */
  protected restart({ tx }: Call, app: App): void {
    this.runner.restart(tx, app.id);
  }
}
