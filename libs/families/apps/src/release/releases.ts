import { Injectable } from '@nestjs/common';
import { VersionStore, type Session, type Writer } from '@remit/database';
import type { Release } from '@remit/hosting';
import { Refusal } from '@remit/kernel';
import { Backup } from '../data/backup.entity.js';
import { Deployment } from './deployment.entity.js';
import { deploymentSummary, type DeploymentSummary } from './release.shapes.js';

type Generated = 'workspaceId' | 'at' | 'version';

/** What an app's production or a branch's preview serves. */
export function releaseOf(db: Session, id: string): Promise<Release | undefined> {
  return db.first<Release>('SELECT commit, data FROM app_release WHERE workspace_id = $1 AND id = $2', [
    db.workspace,
    id,
  ]);
}

export async function requireRelease(db: Session, id: string): Promise<Release> {
  const release = await releaseOf(db, id);
  if (!release) throw new Refusal('not_found', 'This branch has no preview yet. Make one with app_preview.');
  return release;
}

/**
 * What is live, and what was. A switch happens when its transaction commits: until then the files of the release
 * before it are untouched, and afterwards sites and git's main follow these rows.
 */
@Injectable()
export class Releases {
  constructor(private readonly versions: VersionStore) {}

  set({ tx }: Writer, id: string, { commit, data }: Release): Promise<unknown> {
    return tx.rows(
      `INSERT INTO app_release (workspace_id, id, commit, data) VALUES ($1, $2, $3, $4)
       ON CONFLICT (workspace_id, id) DO UPDATE SET commit = $3, data = $4`,
      [tx.workspace, id, commit, data],
    );
  }

  /** The commit of main. A rollback does not move it. */
  async main(db: Session, appId: string): Promise<string> {
    const { commit } = await db.one<{ commit: string }>(
      `SELECT commit FROM app_deployment WHERE workspace_id = $1 AND app_id = $2 AND kind <> 'rollback'
       ORDER BY number DESC LIMIT 1`,
      [db.workspace, appId],
    );
    return commit;
  }

  /** Newest first. */
  async deployments(db: Session, appId: string, take?: number): Promise<DeploymentSummary[]> {
    const where = { workspaceId: db.workspace, appId };
    const found = await db.orm.find(Deployment, { where, order: { number: 'DESC' }, take });
    return found.map((deployment, index) => deploymentSummary(deployment, index === 0));
  }

  async deployment(db: Session, appId: string, id: string): Promise<DeploymentSummary | undefined> {
    return (await this.deployments(db, appId)).find((deployment) => deployment.id === id);
  }

  async addDeployment(writer: Writer, fields: Omit<Deployment, Generated | 'number'>): Promise<void> {
    const { orm, workspace: workspaceId } = writer.tx;
    const { id, appId, kind, commit, branch } = fields;
    const number = (await orm.countBy(Deployment, { workspaceId, appId })) + 1;
    await orm.insert(Deployment, { ...fields, workspaceId, number, at: new Date(), version: 1 });
    const revision = { id, label: `number ${number}`, version: 1, after: { kind, commit, branch } };
    this.versions.append(writer, { kind: 'deployment' }, [{ action: 'create', ...revision }]);
  }

  /** Newest first. */
  backups(db: Session, appId: string): Promise<Backup[]> {
    return db.orm.find(Backup, { where: { workspaceId: db.workspace, appId }, order: { at: 'DESC' } });
  }

  backup(db: Session, appId: string, id: string): Promise<Backup | null> {
    return db.orm.findOneBy(Backup, { workspaceId: db.workspace, appId, id });
  }

  async addBackup(writer: Writer, fields: Omit<Backup, Generated>): Promise<Backup> {
    const backup = { ...fields, workspaceId: writer.tx.workspace, at: new Date(), version: 1 };
    await writer.tx.orm.insert(Backup, backup);
    const { id, reason, bytes } = backup;
    this.versions.append(writer, { kind: 'backup' }, [
      { action: 'create', id, label: reason, version: 1, after: { reason, bytes } },
    ]);
    return backup;
  }
}
