import { Injectable } from '@nestjs/common';
import { AppHooks, AppRequests, Apps, type App, type Deployed } from '@remit/apps';
import { Database, type Writer } from '@remit/database';
import { newId, Refusal } from '@remit/kernel';
import type { Connection, Settings } from '../connection/connection.js';
import { Connections } from '../connection/connections.js';
import { Imports, NOTHING_YET, type Read } from '../import/imports.js';
import { snakeCase } from '../import/names.js';
import { Renewals } from '../import/renewals.js';

const PATH = '/openapi.json';

function nameFor({ name, id }: App, others: readonly Connection[]): string {
  const stem = snakeCase(name)
    .replace(/^(?![a-z])/, 'app_')
    .slice(0, 26)
    .replace(/_$/, '');
  const free = (wanted: string): boolean => !others.some((other) => snakeCase(other.name) === wanted);
  return [stem, `${stem}_app`].find(free) ?? `${stem}_${id.slice(-6)}`;
}

/** Keeps a connection for each app, made from what its production says of itself. */
@Injectable()
export class AppConnections {
  constructor(
    hooks: AppHooks,
    private readonly database: Database,
    private readonly apps: Apps,
    private readonly requests: AppRequests,
    private readonly connections: Connections,
    private readonly imports: Imports,
    private readonly renewals: Renewals,
  ) {
    hooks.onDeployed((deployed) => this.renew(deployed));
    hooks.onArchived((writer, app) => this.archive(writer, app));
  }

  private async renew({ workspaceId, app, author }: Deployed): Promise<void> {
    const base_url = this.apps.summaryOf(app).url;
    const settings: Settings = { kind: 'openapi', base_url, hosts: [], headers: {}, auth: { type: 'none' } };
    const read = await this.read(app, settings);
    await this.database.transaction(workspaceId, async (tx) => {
      const all = await this.connections.locked(tx);
      const old = all.find(({ appId }) => appId === app.id);
      // It refuses if the app has been archived meanwhile.
      await this.apps.byId(tx, app.id);
      const fields = old ?? { workspaceId, id: newId(), name: nameFor(app, all), appId: app.id, groups: [] };
      await this.renewals.apply({ tx, author, newId }, old, { ...fields, settings }, read);
    });
  }

  /** An app that does not describe itself has no operations, and `connection_show` says why. */
  private async read({ workspaceId, id }: App, settings: Settings): Promise<Read> {
    const without = (reason: string): Read => ({
      ...NOTHING_YET,
      description: { operations: [], leftOut: [{ operation: PATH, reason, imported: false }] },
    });
    try {
      const { status, body } = await this.requests.send(workspaceId, id, { method: 'GET', path: PATH, free: true });
      if (status !== 200) return without(`The app answered ${status}.`);
      return await this.imports.read({ settings }, { bytes: body, uploaded: false });
    } catch (error) {
      if (error instanceof Refusal && ['invalid', 'too_large'].includes(error.code)) return without(error.message);
      throw error;
    }
  }

  private async archive(writer: Writer, app: App): Promise<void> {
    const [own] = await this.connections.locked(writer.tx, app.id);
    if (own) await this.connections.archive(writer, own);
  }
}
