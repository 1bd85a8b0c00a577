import { Injectable } from '@nestjs/common';
import { Database, VersionStore, violatedUniqueIndex, type Session, type Writer } from '@remit/database';
import { Grants, type Person } from '@remit/identity';
import { fieldChanges, quote, Refusal, type JsonObject } from '@remit/kernel';
import type { Call } from '@remit/pipeline';
import { Members } from '../member/members.js';
import { fieldsOf, policyFrom, type PolicyFields } from './policy.shapes.js';
import { WorkspaceParts } from './workspace-parts.js';
import { Workspace } from './workspace.entity.js';
import type { WorkspaceSummary } from './workspace.shapes.js';

const WORKSPACE = { kind: 'workspace' };

// A slug becomes part of host names, in which two hyphens separate the parts.
const SLUG = /^(?=.{1,40}$)[a-z0-9]+(-[a-z0-9]+)*$/;

const stateOf = ({ slug, name, development, archived, policy }: Workspace): JsonObject => ({
  ...{ slug, name, development, archived },
  ...fieldsOf(policy),
});

@Injectable()
export class Workspaces {
  constructor(
    private readonly members: Members,
    private readonly versions: VersionStore,
    private readonly database: Database,
    private readonly grants: Grants,
    private readonly parts: WorkspaceParts,
  ) {}

  /** The id of the workspace with this slug, unless it is archived. */
  async idOf(slug: string): Promise<string | undefined> {
    if (!SLUG.test(slug)) return undefined;
    const [found] = await this.database.instance<{ id: string | null }>('SELECT workspace_id_of($1) AS id', [slug]);
    return found?.id && !(await this.current(this.database.reader(found.id))).archived ? found.id : undefined;
  }

  current(db: Session): Promise<Workspace> {
    return db.orm.findOneByOrFail(Workspace, { id: db.workspace });
  }

  /** Returns the new workspace's id. */
  async create(writer: Writer, summary: WorkspaceSummary, owner: Pick<Person, 'id' | 'email'>): Promise<string> {
    const { slug } = summary;
    if (!SLUG.test(slug)) {
      throw new Refusal(
        'invalid',
        `The slug ${quote(slug)} must be up to 40 small letters, digits and single hyphens.`,
      );
    }
    const id = writer.newId();

    await writer.tx.within(id, async () => {
      await writer.tx.orm.insert(Workspace, { id, ...summary, version: 1 }).catch((error: unknown) => {
        if (violatedUniqueIndex(error) === undefined) throw error;
        throw new Refusal('taken', `The slug ${quote(slug)} is in use. Choose another.`);
      });
      this.versions.append(writer, WORKSPACE, [
        { action: 'create', id, label: slug, version: 1, after: { ...summary } },
      ]);
      await this.members.add(writer, owner, { role: 'owner' });
    });
    return id;
  }

  async rename(writer: Writer, name: string): Promise<WorkspaceSummary> {
    const { slug, development } = await this.change(writer, () => ({ name }));
    return { slug, name, development };
  }

  async setPolicy(writer: Writer, fields: PolicyFields): Promise<PolicyFields> {
    const { policy } = await this.change(writer, (old) => ({
      policy: policyFrom({ ...fieldsOf(old.policy), ...fields }),
    }));
    return fieldsOf(policy);
  }

  async setArchived(call: Call, archived: boolean): Promise<void> {
    await this.change(call, () => ({ archived }));
    if (!archived) return;
    await this.grants.revoke(call, {});
    await this.parts.archive(call);
  }

  private async change(writer: Writer, changeOf: (old: Workspace) => Partial<Workspace>): Promise<Workspace> {
    const { tx } = writer;
    tx.lock('workspace');
    const old = await this.current(tx);
    const change = { ...changeOf(old), version: old.version + 1 };
    const now = { ...old, ...change };
    const [before, after] = [stateOf(old), stateOf(now)];
    if (fieldChanges(before, after).length === 0) return old;
    const { id, slug: label, version } = now;
    await tx.orm.update(Workspace, { id }, change);
    this.versions.append(writer, WORKSPACE, [{ action: 'update', id, label, version, before, after }]);
    return now;
  }
}
