import { Injectable } from '@nestjs/common';
import { Runner, type Snapshot } from '@remit/apps';
import { Database } from '@remit/database';
import type { Seat } from '@remit/identity';
import { quote, Refusal } from '@remit/kernel';
import { SOURCE_REF, type Artifact } from '../artifact/artifact.entity.js';
import { edits } from '../artifact/artifacts.js';
import { SavedVersions } from '../version/saved-versions.js';

/** Artifacts' source files, which are in git. */
@Injectable()
export class Sources {
  constructor(
    private readonly runner: Runner,
    private readonly database: Database,
    private readonly saved: SavedVersions,
  ) {}

  async latest({ id }: Artifact): Promise<Snapshot> {
    const repository = (await this.runner.machine()).repository(id);
    return { repository, head: repository.head(SOURCE_REF) };
  }

  /** Whoever may not change an artifact reads it as it was last saved. */
  async readBy(seat: Seat, artifact: Artifact): Promise<Snapshot> {
    const latest = await this.latest(artifact);
    if (edits(seat, artifact)) return latest;
    const version = await this.saved.numbered(this.database.reader(artifact.workspaceId), artifact);
    if (!version) throw new Refusal('no_artifact', `Its maker has not saved ${quote(artifact.name)} yet.`);
    return { ...latest, head: version.commit };
  }
}
