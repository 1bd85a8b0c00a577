import { Injectable } from '@nestjs/common';
import { Database, VersionStore, type Session, type Writer } from '@remit/database';
import { hashOf, newSecret } from '@remit/identity';
import { Doc, IsOneOf, type Role } from '@remit/kernel';
import { Config } from '@remit/platform';
import { IsBoolean, IsString } from 'class-validator';
import { JOINING_ROLES } from '../sso/sso.shapes.js';
import { WorkspaceParts } from '../workspace/workspace-parts.js';
import { ScimDirectory } from './scim.entity.js';

export const SCIM_PATH = '/scim/v2';

export class ScimSettings {
  @Doc('Whether a directory may provision the workspace.') @IsBoolean() readonly enabled!: boolean;
  @Doc('The role of those whom it adds.') @IsOneOf(JOINING_ROLES) readonly role!: Role;
  @Doc('The base URL to give to the directory.') @IsString() readonly url!: string;
}

/** A workspace's settings for SCIM. Its token is no grant: it opens SCIM and no tool, and no grant opens SCIM. */
@Injectable()
export class Directories {
  constructor(
    private readonly config: Config,
    private readonly database: Database,
    private readonly versions: VersionStore,
    parts: WorkspaceParts,
  ) {
    parts.onArchive(async (call) => {
      if ((await this.settings(call.tx)).enabled) await this.set(call, false);
    });
  }

  async workspaceOf(token: string): Promise<string | undefined> {
    const [found] = await this.database.instance<{ id: string | null }>('SELECT workspace_of_scim_token($1) AS id', [
      hashOf('scim', token),
    ]);
    return found?.id ?? undefined;
  }

  async settings(db: Session): Promise<ScimSettings> {
    const { tokenHash = null, role = 'member' } = (await this.current(db)) ?? {};
    return { enabled: tokenHash !== null, role, url: this.config.publicUrl + SCIM_PATH };
  }

  /** Ends the present token. Returns the next, if SCIM is to be on. */
  async set(writer: Writer, enabled: boolean, chosen?: Role): Promise<string | undefined> {
    const { tx } = writer;
    tx.lock('workspace');
    const old = await this.current(tx);
    const token = enabled ? newSecret('scim') : undefined;
    const [id, version, role] = [old?.id ?? writer.newId(), (old?.version ?? 0) + 1, chosen ?? old?.role ?? 'member'];
    const tokenHash = token === undefined ? null : hashOf('scim', token);
    await tx.orm.upsert(ScimDirectory, { workspaceId: tx.workspace, id, version, role, tokenHash }, ['workspaceId']);
    const before = old ? { enabled: old.tokenHash !== null, role: old.role } : undefined;
    this.versions.append(writer, { kind: 'directory' }, [
      { action: old ? 'update' : 'create', id, label: 'SCIM', version, before, after: { enabled, role } },
    ]);
    return token;
  }

  private current(db: Session): Promise<ScimDirectory | null> {
    return db.orm.findOneBy(ScimDirectory, { workspaceId: db.workspace });
  }
}
