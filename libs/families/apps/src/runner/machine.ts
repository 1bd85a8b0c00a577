import { join } from 'node:path';
import type { Database } from '@remit/database';
import { SEED, Site, type Mirror } from '@remit/hosting';
import type { Settings } from '@remit/platform';
import { remove, Repository, type Programs } from '@remit/sandbox';
import { Mutex } from 'async-mutex';
import { readManifest, type Manifest } from '../manifest/manifest.js';
import type { Outbound } from '../outbound/outbound.js';
import { releaseOf } from '../release/releases.js';
import { Workshop } from '../sandbox/workshop.js';
import { Seed } from './seed.js';

/** An app, which stands for its production, or one of its branches, which stands for its preview. */
export interface Place {
  readonly workspaceId: string;
  readonly id: string;
  readonly appId?: string;
}

/** Where each app's repository, sandboxes and sites are on this machine, and the one object that minds each. */
export class Machine {
  readonly seed: Seed;
  private readonly sites = new Map<string, { appId: string; site: Site }>();
  private readonly workshops = new Map<string, Workshop>();
  private readonly turns = new Map<string, Mutex>();

  constructor(
    private readonly programs: Programs,
    private readonly folder: string,
    private readonly settings: Settings,
    private readonly database: Database,
    private readonly outbound: Outbound,
    /** The copy in S3-compatible storage, if there is one. */
    readonly mirror: Mirror | undefined,
  ) {
    this.seed = new Seed(programs, join(folder, SEED), settings, mirror);
  }

  /** The folder with everything of one app or artifact. */
  home(id: string): string {
    return join(this.folder, id);
  }

  repository(appId: string): Repository {
    return new Repository(this.programs.git, join(this.home(appId), 'git'));
  }

  site({ workspaceId, id, appId = id }: Place): Site {
    const known = this.sites.get(id);
    if (known) return known.site;
    const site = new Site({
      programs: this.programs,
      folder: join(this.folderOf(appId, id), 'site'),
      keepsHistory: id === appId,
      keeper: id === appId ? this.mirror?.keeperOf(id) : undefined,
      idleMs: this.settings.REMIT_APP_IDLE_SECONDS * 1000,
      current: () => releaseOf(this.database.reader(workspaceId), id),
      surroundings: (commit, log) => {
        const manifest = (): Promise<Manifest> => readManifest(this.repository(appId), commit);
        return this.outbound.surroundings({ workspaceId, id, appId, log, manifest });
      },
    });
    this.sites.set(id, { appId, site });
    return site;
  }

  workshop({ workspaceId, id, appId = id }: Place): Workshop {
    const workshop =
      this.workshops.get(id) ??
      new Workshop(
        this.programs,
        this.repository(appId),
        this.folderOf(appId, id),
        this.settings.REMIT_PACKAGE_REGISTRY,
        (commit) => this.outbound.forTests(workspaceId, readManifest(this.repository(appId), commit)),
      );
    this.workshops.set(id, workshop);
    return workshop;
  }

  /** Does the work once no other is being done on this branch, or on this app's production. */
  async inTurn<Result>(id: string, work: () => Promise<Result>): Promise<Result> {
    const turn = this.turns.get(id) ?? new Mutex();
    this.turns.set(id, turn);
    return turn.runExclusive(work).finally(() => turn.isLocked() || this.turns.delete(id));
  }

  /** Removes a branch's sandbox and preview. */
  async purge({ id, appId }: Required<Place>): Promise<void> {
    await this.sites.get(id)?.site.close();
    this.sites.delete(id);
    this.workshops.delete(id);
    await remove(this.folderOf(appId, id));
    await this.mirror?.keepCode(appId);
  }

  /** An app's production and previews, as far as they have been used. */
  sitesOf(appId: string): Site[] {
    return [...this.sites.values()].flatMap((held) => (held.appId === appId ? held.site : []));
  }

  async close(): Promise<void> {
    await Promise.all([...this.sites.values()].map(({ site }) => site.close()));
    await this.mirror?.close();
  }

  private folderOf(appId: string, id: string): string {
    return join(this.home(appId), id === appId ? 'production' : `branches/${id}`);
  }
}
