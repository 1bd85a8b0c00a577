import { Injectable } from '@nestjs/common';
import { Database, VersionStore, type Session, type Writer } from '@remit/database';
import type { Release } from '@remit/hosting';
import { Refusal } from '@remit/kernel';
import type { Performance } from '@remit/pipeline';
import { AppHooks } from '../app/app-hooks.js';
import type { App } from '../app/app.entity.js';
import { Backup } from '../data/backup.entity.js';
import { AppAccounts } from '../outbound/app-accounts.js';
import { Schedules } from '../schedule/schedules.js';
import { Deployment } from './deployment.entity.js';
import { deploymentSummary, type DeploymentSummary } from './release.shapes.js';

type Generated = 'workspaceId' | 'at' | 'version';

interface Deploying extends Pick<Deployment, 'kind' | 'migrations' | 'manifest'> {
  readonly app: App;
  readonly release: Release;
  readonly branch?: string | null;
}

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
  constructor(
    private readonly database: Database,
    private readonly versions: VersionStore,
    private readonly hooks: AppHooks,
    private readonly accounts: AppAccounts,
    private readonly schedules: Schedules,
  ) {}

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

  current(db: Session, appId: string): Promise<Pick<Deployment, 'id' | 'number' | 'commit' | 'manifest'>> {
    return db.one(
      `SELECT id, number, commit, manifest FROM app_deployment WHERE workspace_id = $1 AND app_id = $2
       ORDER BY number DESC LIMIT 1`,
      [db.workspace, appId],
    );
  }

  /** Makes a release production, with the tools and schedules that its code declares. The deployment's id is the exec's. */
  async deploy(writer: Writer, { execId: id, caller, seat }: Performance, deploying: Deploying): Promise<void> {
    const { orm, workspace: workspaceId } = writer.tx;
    const { app, release, kind, branch = null, migrations, manifest } = deploying;
    const [appId, { commit }] = [app.id, release];
    await this.set(writer, appId, release);
    this.schedules.follow(writer.tx, appId, manifest.schedules);
    const grantId = await this.accounts.grant(writer, app, manifest.tools, seat);
    const number = (await orm.countBy(Deployment, { workspaceId, appId })) + 1;
    await orm.insert(Deployment, {
      ...{ workspaceId, id, appId, number, kind, commit, branch, migrations, manifest, grantId },
      ...{ person: caller.person.email, at: new Date(), version: 1 },
    });
    const revision = { id, label: `number ${number}`, version: 1, after: { kind, commit, branch } };
    this.versions.append(writer, { kind: 'deployment' }, [{ action: 'create', ...revision }]);
  }

  /** Tells the other families of an exec's deployment, once it serves, and returns it. */
  async announce({ execId, author }: Performance, app: App): Promise<DeploymentSummary> {
    const { workspaceId } = app;
    const deployment = await this.deployment(this.database.reader(workspaceId), app.id, execId);
    if (!deployment) throw new Error(`The deployment ${execId} was not recorded.`);
    await this.hooks.deployed({ workspaceId, app, deployment, author });
    return deployment;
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
