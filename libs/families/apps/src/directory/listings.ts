import { Injectable } from '@nestjs/common';
import { keywordSql, pageFrom, Params, VersionStore, type Session, type Writer } from '@remit/database';
import { fieldChanges, Refusal, type JsonObject, type Page, type Search } from '@remit/kernel';
import type { App } from '../app/app.entity.js';
import { Routes } from '../gateway/routes.js';
import type { Edition, ListingState } from './directory.shapes.js';

export const STAGES = ['submitted', 'passed'] as const;
export type Stage = (typeof STAGES)[number];

/** A new edition awaits review beside the one that passed, which stays listed meanwhile. */
export interface Editions {
  readonly submitted: Edition | null;
  readonly passed: Edition | null;
  readonly note: string | null;
}

interface Listing extends Editions {
  readonly id: string;
  readonly version: number;
}

/** An edition of some workspace's app. */
export interface Offered {
  readonly id: string;
  readonly workspaceId: string;
  readonly appId: string;
  readonly name: string;
  readonly slug: string;
  readonly publisher: string;
  readonly edition: Edition;
}

const NONE: Editions = { submitted: null, passed: null, note: null };
const OFFERED = 'id, "workspaceId", "appId", name, slug, publisher';

const worded = (edition: Edition | null): string | null =>
  edition && `deployment ${edition.number}, commit ${edition.commit}`;

const fieldsOf = ({ submitted, passed, note }: Editions): JsonObject => ({
  ...{ in_review: worded(submitted), listed: worded(passed), note },
  description: (submitted ?? passed)?.description ?? null,
});

const stateOf = (id: string, { submitted, passed, note }: Editions): ListingState => ({
  ...{ id, note },
  ...{ in_review: submitted?.number ?? null, listed: passed?.number ?? null },
});

/** The directory: the one place where a workspace shows something to the others, and only after a review. */
@Injectable()
export class Listings {
  constructor(
    private readonly versions: VersionStore,
    private readonly routes: Routes,
  ) {}

  async stateOf(db: Session, appId: string): Promise<ListingState | undefined> {
    const listing = await this.find(db, appId);
    return listing && stateOf(listing.id, listing);
  }

  private find(db: Session, appId: string): Promise<Listing | undefined> {
    return db.first('SELECT * FROM app_listing WHERE workspace_id = $1 AND app_id = $2', [db.workspace, appId]);
  }

  async change(writer: Writer, app: App, changeOf: (old: Editions) => Partial<Editions>): Promise<ListingState> {
    const { tx } = writer;
    tx.lock(`listing ${app.id}`);
    const old = await this.find(tx, app.id);
    const next = { ...(old ?? NONE), ...changeOf(old ?? NONE) };
    const [id, version] = [old?.id ?? writer.newId(), (old?.version ?? 0) + 1];
    const [before, after] = [old && fieldsOf(old), fieldsOf(next)];
    if (old && fieldChanges(before, after).length === 0) return stateOf(id, old);
    await tx.rows(
      `INSERT INTO app_listing VALUES ($1, $2, $3, $4, $5, $6, $7)
       ON CONFLICT (workspace_id, id) DO UPDATE SET submitted = $4, passed = $5, note = $6, version = $7`,
      [tx.workspace, id, app.id, next.submitted, next.passed, next.note, version],
    );
    this.versions.append(writer, { kind: 'listing' }, [
      { action: old ? 'update' : 'create', id, label: app.name, version, before, after },
    ]);
    tx.afterCommit(() => this.routes.forget());
    return stateOf(id, next);
  }

  /** Across all workspaces. */
  search(db: Session, stage: Stage, search: Search): Promise<Page<Offered>> {
    const params = new Params();
    const where = [
      `${stage} IS NOT NULL`,
      ...keywordSql(search.keyword, ['name', 'publisher', `(${stage}->>'description')`], params),
    ];
    const select = `${OFFERED}, ${stage} AS edition`;
    // An estimate would count what has not passed, too.
    return pageFrom(db, { select, from: 'app_listings()', where, orderBy: 'name, id', params, partial: true }, search);
  }

  at(db: Session, id: string, stage: Stage): Promise<Offered | undefined> {
    return db.first(
      `SELECT ${OFFERED}, ${stage} AS edition FROM app_listings() WHERE id = $1 AND ${stage} IS NOT NULL`,
      [id],
    );
  }

  async offered(db: Session, id: string): Promise<Offered> {
    const offered = await this.at(db, id, 'passed');
    if (!offered) throw new Refusal('not_public', 'The directory does not list this app. See app_public_search.');
    return offered;
  }
}
