import { Injectable } from '@nestjs/common';
import { Allowances } from '@remit/billing';
import { VersionStore, type Session, type Transaction, type Writer } from '@remit/database';
import { Addresses } from '@remit/hosting';
import { didYouMean, quote, Refusal } from '@remit/kernel';
import type { Call } from '@remit/pipeline';
import type { App } from '../app/app.entity.js';
import { Routes } from '../gateway/routes.js';
import { Runner } from '../runner/runner.js';
import { Branch, MAIN, refOf } from './branch.entity.js';
import type { BranchSummary } from './branch.shapes.js';

const SUBJECT = { kind: 'branch' };

const COLUMNS = 'b.workspace_id AS "workspaceId", b.id, b.app_id AS "appId", b.name, b.label, b.state, b.version';

/** An open exec whose payload names the branch as its `sandbox` occupies it. */
const OCCUPIED = `EXISTS (SELECT FROM exec e WHERE e.workspace_id = b.workspace_id AND e.ended_at IS NULL
  AND e.tool LIKE 'app\\_%' AND e.payload->>'sandbox' = b.id::text)`;

type Listed = Branch & { app: string; previewed: string | null; occupied: boolean };

/** Apps' branches, as governed data. Their commits are in git. */
@Injectable()
export class Branches {
  constructor(
    private readonly versions: VersionStore,
    private readonly addresses: Addresses,
    private readonly routes: Routes,
    private readonly runner: Runner,
    private readonly allowances: Allowances,
  ) {}

  open(db: Session, appId: string): Promise<Branch[]> {
    return db.rows<Branch>(
      `SELECT ${COLUMNS} FROM app_branch b WHERE workspace_id = $1 AND app_id = $2 AND state = 'open'`,
      [db.workspace, appId],
    );
  }

  async find(call: Call, app: App, name: string): Promise<Branch> {
    const open = await this.open(call.db, app.id);
    const branch = open.find((other) => other.name === name);
    if (!branch) {
      const hint =
        name === MAIN
          ? ' main moves only by app_promote.'
          : didYouMean(
              name,
              open.map((other) => other.name),
            );
      throw new Refusal(
        'no_branch',
        `${app.name} has no open branch ${quote(name)}.${hint} Open one with app_branch_create.`,
      );
    }
    call.concerns({ branch: name });
    return branch;
  }

  byId(db: Session, id: string): Promise<Branch | undefined> {
    return db.first<Branch>(`SELECT ${COLUMNS} FROM app_branch b WHERE workspace_id = $1 AND id = $2`, [
      db.workspace,
      id,
    ]);
  }

  /** Refuses while an exec occupies the branch. Calls that ask at once take turns, so only one of them gets it. */
  async checkIdle({ tx }: Call, { id, name }: Branch): Promise<void> {
    tx.lock(`branch ${id}`);
    if (
      await tx.first(`SELECT FROM app_branch b WHERE workspace_id = $1 AND id = $2 AND ${OCCUPIED}`, [tx.workspace, id])
    ) {
      throw new Refusal('busy', `The sandbox of ${quote(name)} is running another exec. Wait for it, or cancel it.`);
    }
  }

  /** The open branches of one app, or of all. */
  async summaries(db: Session, appId?: string): Promise<BranchSummary[]> {
    const listed = await db.rows<Listed>(
      `SELECT ${COLUMNS}, a.name AS app, r.commit AS previewed, ${OCCUPIED} AS occupied
       FROM app_branch b JOIN app a ON (a.workspace_id, a.id) = (b.workspace_id, b.app_id)
       LEFT JOIN app_release r ON (r.workspace_id, r.id) = (b.workspace_id, b.id)
       WHERE b.workspace_id = $1 AND a.id = coalesce($2, a.id) AND b.state = 'open' AND NOT a.archived
       ORDER BY a.name, b.name`,
      [db.workspace, appId],
    );
    if (listed.length === 0) return [];
    const machine = await this.runner.machine();
    return listed.flatMap(({ id, name, app, label, previewed, occupied, ...branch }) => {
      const commit = machine.repository(branch.appId).find(refOf(name));
      if (commit === undefined) return [];
      const preview = { preview_url: previewed && this.addresses.urlOf(label), preview_stale: previewed !== commit };
      return { id, name, app, commit, sandbox: occupied ? 'busy' : 'idle', ...preview };
    });
  }

  checkPlan(tx: Transaction, appId: string): Promise<void> {
    const open = `app_branch WHERE workspace_id = $1 AND app_id = $2 AND state = 'open'`;
    return this.allowances.checkRoom(tx, 'branch_limit', open, [appId]);
  }

  async add(writer: Writer, branch: Branch): Promise<void> {
    await this.checkPlan(writer.tx, branch.appId);
    await writer.tx.orm.insert(Branch, branch);
    const { id, name, version, state } = branch;
    this.versions.append(writer, SUBJECT, [{ action: 'create', id, label: name, version, after: { name, state } }]);
  }

  async end(writer: Writer, branch: Branch, state: 'closed' | 'promoted'): Promise<void> {
    const { workspaceId, id, name } = branch;
    const version = branch.version + 1;
    await writer.tx.orm.update(Branch, { workspaceId, id }, { state, version });
    writer.tx.send('DELETE FROM app_release WHERE workspace_id = $1 AND id = $2', [workspaceId, id]);
    this.versions.append(writer, SUBJECT, [{ action: 'archive', id, label: name, version, before: { name, state } }]);
    writer.tx.afterCommit(() => this.routes.forget());
  }

  /** Clears away an ended branch. Its commits stay, under refs/ended. Call it in the app's turn. */
  async purge(db: Session, branch: Branch): Promise<void> {
    const machine = await this.runner.machine();
    const [repository, ref] = [machine.repository(branch.appId), refOf(branch.name)];
    const commit = repository.find(ref);
    const reopened = (await this.open(db, branch.appId)).some(({ name }) => name === branch.name);
    if (commit !== undefined && !reopened) {
      repository.point(`refs/ended/${branch.id}`, commit);
      repository.drop(ref);
    }
    await machine.purge(branch);
  }
}
