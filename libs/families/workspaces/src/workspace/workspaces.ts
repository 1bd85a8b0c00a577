import { createECDH } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { VersionStore, violatedUniqueIndex, type Session, type Writer } from '@remit/database';
import type { Person } from '@remit/identity';
import { quote, Refusal } from '@remit/kernel';
import { Keyring } from '@remit/platform';
import { Members } from '../member/members.js';
import { Workspace } from './workspace.entity.js';
import type { WorkspaceSummary } from './workspace.shapes.js';

const WORKSPACE = { kind: 'workspace' };

// A slug becomes part of host names, in which two hyphens separate the parts.
const SLUG = /^(?=.{1,40}$)[a-z0-9]+(-[a-z0-9]+)*$/;

@Injectable()
export class Workspaces {
  constructor(
    private readonly members: Members,
    private readonly versions: VersionStore,
    private readonly keyring: Keyring,
  ) {}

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
    const keys = createECDH('prime256v1');
    const publicKey = keys.generateKeys('base64url');
    const wrappedPrivateKey = this.keyring.wrap(keys.getPrivateKey(), `workspace key ${id}`);

    await writer.tx.within(id, async () => {
      await writer.tx.orm
        .insert(Workspace, { id, ...summary, publicKey, wrappedPrivateKey, version: 1 })
        .catch((error: unknown) => {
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
    const { tx } = writer;
    tx.lock('workspace');
    const { id, slug, development, version, name: oldName } = await this.current(tx);
    const after = { slug, name, development };
    if (name === oldName) return after;
    await tx.orm.update(Workspace, { id }, { name, version: version + 1 });
    const before = { ...after, name: oldName };
    this.versions.append(writer, WORKSPACE, [
      { action: 'update', id, label: slug, version: version + 1, before, after },
    ]);
    return after;
  }
}
