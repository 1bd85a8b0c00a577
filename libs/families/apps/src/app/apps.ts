import { Injectable } from '@nestjs/common';
import { Allowances } from '@remit/billing';
import { VersionStore, violatedUniqueIndex, type Session, type Transaction, type Writer } from '@remit/database';
import { Addresses, hostNameOf, labelOf } from '@remit/hosting';
import { didYouMean, quote, Refusal, type JsonObject } from '@remit/kernel';
import type { Call } from '@remit/pipeline';
import { Config } from '@remit/platform';
import { Routes } from '../gateway/routes.js';
import { Runner } from '../runner/runner.js';
import { AppHooks } from './app-hooks.js';
import { App } from './app.entity.js';
import type { AppSummary } from './app.shapes.js';

const SUBJECT = { kind: 'app' };

const stateOf = ({ name, access, takenDown, limits }: App): JsonObject => ({
  ...{ name, access, ...limits },
  ...(takenDown !== null && { taken_down: takenDown }),
});

const nameTaken = (name: string): Refusal =>
  new Refusal('taken', `An app already has the name or the host of ${quote(name)}. Choose another, or see app_search.`);

/** A workspace's apps, as governed data. */
@Injectable()
export class Apps {
  constructor(
    private readonly config: Config,
    private readonly addresses: Addresses,
    private readonly versions: VersionStore,
    private readonly routes: Routes,
    private readonly runner: Runner,
    private readonly hooks: AppHooks,
    private readonly allowances: Allowances,
  ) {}

  all(db: Session): Promise<App[]> {
    return db.orm.find(App, { where: { workspaceId: db.workspace, archived: false }, order: { name: 'ASC' } });
  }

  named(db: Session, name: string): Promise<App | undefined> {
    return this.first(db, 'lower(name) = lower($2)', name);
  }

  async find(call: Call, name: string): Promise<App> {
    const app = await this.named(call.db, name);
    if (!app) {
      const hint = didYouMean(
        name,
        (await this.all(call.db)).map((other) => other.name),
      );
      throw new Refusal('not_found', `There is no app ${quote(name)}.${hint || ' Make one with app_create.'}`);
    }
    call.concerns({ app: app.name });
    return app;
  }

  /** For work that runs after its call, by when the app may have gone. */
  async byId(db: Session, id: string): Promise<App> {
    const app = await this.first(db, 'id = $2', id);
    if (!app) throw new Refusal('not_found', 'The app has been archived since the call was made.');
    return app;
  }

  /** The app that a call would add under this name. */
  async draft(call: Call, name: string): Promise<App> {
    if (name !== name.trim() || /\p{C}/u.test(name)) {
      throw new Refusal('invalid', 'name has a space at an end, or an invisible character. Leave that out.');
    }
    if (await this.named(call.db, name)) throw nameTaken(name);
    await this.checkRoom(call.tx);
    call.concerns({ app: name });
    const { id: workspaceId, slug } = call.seat.workspace;
    const label = labelOf(hostNameOf(name), slug);
    const fresh = { access: 'private', takenDown: null, limits: {}, archived: false, version: 1 } as const;
    return { workspaceId, id: call.newId(), name, label, ...fresh };
  }

  async add(writer: Writer, app: App): Promise<void> {
    await this.checkRoom(writer.tx);
    await writer.tx.orm.insert(App, app).catch((error: unknown) => {
      throw violatedUniqueIndex(error) ? nameTaken(app.name) : error;
    });
    const { id, name: label, version } = app;
    this.versions.append(writer, SUBJECT, [{ action: 'create', id, label, version, after: stateOf(app) }]);
  }

  async change(
    writer: Writer,
    app: App,
    changes: Partial<Pick<App, 'access' | 'archived' | 'takenDown' | 'limits'>>,
  ): Promise<App> {
    const { workspaceId, id, name: label } = app;
    const next = { ...app, ...changes, version: app.version + 1 };
    const { affected } = await writer.tx.orm.update(App, { workspaceId, id, version: app.version }, next);
    if (!affected) throw new Refusal('stale', `Someone has just changed ${quote(label)}. Make the call again.`);
    const [action, after] = next.archived ? (['archive', undefined] as const) : (['update', stateOf(next)] as const);
    this.versions.append(writer, SUBJECT, [{ action, id, label, version: next.version, before: stateOf(app), after }]);
    if (next.archived) await this.hooks.archived(writer, next);
    else if (changes.takenDown ?? changes.limits) this.runner.restart(writer.tx, id);
    writer.tx.afterCommit(() => {
      this.routes.forget();
      if (next.archived) this.runner.retire(id);
    });
    return next;
  }

  summaryOf({ id, name, label, access, takenDown }: App): AppSummary {
    const [host, url] = [this.addresses.hostOf(label), this.addresses.urlOf(label)];
    const git_url = `${this.config.publicUrl}/git/${label}.git`;
    return { id, name, host, url, access, git_url, ...(takenDown !== null && { taken_down: takenDown }) };
  }

  private checkRoom(tx: Transaction): Promise<void> {
    return this.allowances.checkRoom(tx, 'app_limit', 'app WHERE workspace_id = $1 AND NOT archived');
  }

  private first(db: Session, condition: string, value: string): Promise<App | undefined> {
    return db.first<App>(
      `SELECT workspace_id AS "workspaceId", id, name, label, access, taken_down AS "takenDown", limits, archived, version
       FROM app WHERE workspace_id = $1 AND ${condition} AND NOT archived`,
      [db.workspace, value],
    );
  }
}
