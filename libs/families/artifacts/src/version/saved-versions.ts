import { join } from 'node:path';
import { Injectable } from '@nestjs/common';
import { Runner } from '@remit/apps';
import { VersionStore, type Session, type Writer } from '@remit/database';
import type { Artifact } from '../artifact/artifact.entity.js';
import { Artifacts, isArchived } from '../artifact/artifacts.js';
import { SavedVersion } from './saved-version.entity.js';

type Draft = Pick<SavedVersion, 'id' | 'commit' | 'outputs' | 'bytes'>;

/** What artifacts' links serve. A version is there once its row is, and its files are never written again. */
@Injectable()
export class SavedVersions {
  constructor(
    private readonly artifacts: Artifacts,
    private readonly versions: VersionStore,
    private readonly runner: Runner,
  ) {}

  numbered(db: Session, { id: artifactId, saved }: Artifact, number = saved): Promise<SavedVersion | null> {
    return db.orm.findOneBy(SavedVersion, { workspaceId: db.workspace, artifactId, number });
  }

  byId(db: Session, id: string): Promise<SavedVersion | null> {
    return db.orm.findOneBy(SavedVersion, { workspaceId: db.workspace, id });
  }

  async folderOf(artifact: Artifact, versionId: string): Promise<string> {
    return join((await this.runner.machine()).home(artifact.id), 'versions', versionId);
  }

  async add(writer: Writer, { workspaceId, id: artifactId, name }: Artifact, draft: Draft): Promise<SavedVersion> {
    // Its tags or access may have changed during the build.
    const artifact = await this.artifacts.byId(writer.tx, artifactId);
    if (!artifact || artifact.archived) throw isArchived(name);
    const saved = { ...draft, workspaceId, artifactId, number: artifact.saved + 1, version: 1 };
    await writer.tx.orm.insert(SavedVersion, saved);
    const { id, number, commit, bytes } = saved;
    this.versions.append(writer, { kind: 'artifact version' }, [
      { action: 'create', id, label: `${name}, version ${number}`, version: 1, after: { number, commit, bytes } },
    ]);
    await this.artifacts.change(writer, artifact, { saved: number, changedAt: new Date() });
    return saved;
  }
}
