import { Injectable } from '@nestjs/common';
import { VersionStore, type Session, type Writer } from '@remit/database';
import { Addresses } from '@remit/hosting';
import type { Seat } from '@remit/identity';
import { atLeast, quote, Refusal, type JsonObject } from '@remit/kernel';
import type { Call } from '@remit/pipeline';
import { Raw } from 'typeorm';
import { ACCESS, Artifact, type ArtifactAccess } from './artifact.entity.js';
import type { ArtifactSummary } from './artifact.shapes.js';

const SUBJECT = { kind: 'artifact' };

type Changes = Partial<Pick<Artifact, 'access' | 'tags' | 'saved' | 'archived' | 'takenDown' | 'changedAt'>>;

const stateOf = ({ name, kind, access, tags, saved, archived, takenDown }: Artifact): JsonObject => ({
  ...{ name, kind, access, tags, archived },
  saved_version: saved,
  taken_down: takenDown,
});

/** One that is kept to its maker does not exist for anyone else, admins included. */
export const sees = ({ memberId }: Seat, { makerId, access }: Artifact): boolean =>
  memberId === makerId || access !== 'self';

export const edits = (seat: Seat, artifact: Artifact): boolean =>
  seat.memberId === artifact.makerId || (sees(seat, artifact) && atLeast(seat.role, 'admin'));

export const tagOf = (text: string): string => text.trim().toLowerCase();

export const noArtifact = (name: string): Refusal =>
  new Refusal('no_artifact', `There is no artifact ${quote(name)}. Start one with artifact_pull and a kind.`);

export const isArchived = (name: string): Refusal =>
  new Refusal('no_artifact', `${quote(name)} is archived. Bring it back with artifact_unarchive.`);

/** A workspace's artifacts, as governed data. */
@Injectable()
export class Artifacts {
  constructor(
    private readonly addresses: Addresses,
    private readonly versions: VersionStore,
  ) {}

  /** Whoever's it is, and also if it is archived. */
  named(db: Session, name: string): Promise<Artifact | null> {
    const sameName = Raw((column) => `lower(${column}) = lower(:name)`, { name });
    return db.orm.findOneBy(Artifact, { workspaceId: db.workspace, name: sameName });
  }

  byId(db: Session, id: string): Promise<Artifact | null> {
    return db.orm.findOneBy(Artifact, { workspaceId: db.workspace, id });
  }

  /** Newest first. */
  async seenBy({ db, seat }: Call, archived = false): Promise<Artifact[]> {
    const where = { workspaceId: db.workspace, archived };
    const all = await db.orm.find(Artifact, { where, order: { changedAt: 'DESC' } });
    return all.filter((artifact) => (archived ? edits : sees)(seat, artifact));
  }

  async find(call: Call, name: string, { evenArchived = false } = {}): Promise<Artifact> {
    const artifact = await this.named(call.db, name);
    if (!artifact || !sees(call.seat, artifact)) throw noArtifact(name);
    if (artifact.archived && !evenArchived) throw isArchived(name);
    return artifact;
  }

  async findToChange(call: Call, name: string, options?: { evenArchived: boolean }): Promise<Artifact> {
    const artifact = await this.find(call, name, options);
    if (edits(call.seat, artifact)) return artifact;
    throw new Refusal('forbidden', `Only its maker and admins change ${quote(name)}. Start an artifact of your own.`);
  }

  /** Refuses while an exec has the artifact's sandbox. Calls that ask at once take turns. */
  async checkIdle({ tx }: Call, { id, name }: Artifact): Promise<void> {
    tx.lock(`artifact ${id}`);
    const exec = await tx.first<{ tool: string }>(
      `SELECT tool FROM exec WHERE workspace_id = $1 AND ended_at IS NULL AND payload->>'id' = $2
       AND tool IN ('artifact_save', 'artifact_command_run')`,
      [tx.workspace, id],
    );
    if (exec?.tool === 'artifact_save') throw new Refusal('saving', `${quote(name)} is being saved. Wait for that.`);
    if (exec) throw new Refusal('busy', `The sandbox of ${quote(name)} is running a command. Wait, or cancel it.`);
  }

  async add(writer: Writer, artifact: Artifact): Promise<void> {
    await writer.tx.orm.insert(Artifact, artifact);
    const { id, name: label, version } = artifact;
    this.versions.append(writer, SUBJECT, [{ action: 'create', id, label, version, after: stateOf(artifact) }]);
  }

  async change(writer: Writer, artifact: Artifact, changes: Changes): Promise<Artifact> {
    const { workspaceId, id, name: label, saved } = artifact;
    const next = { ...artifact, ...changes, version: artifact.version + 1 };
    const opensTo = (readers: ArtifactAccess): boolean =>
      ACCESS.indexOf(artifact.access) < ACCESS.indexOf(readers) &&
      ACCESS.indexOf(readers) <= ACCESS.indexOf(next.access);
    if (opensTo('workspace')) next.workspaceFrom = saved;
    if (opensTo('public')) next.publicFrom = saved;
    const { affected } = await writer.tx.orm.update(Artifact, { workspaceId, id, version: artifact.version }, next);
    if (!affected) throw new Refusal('stale', `Someone has just changed ${quote(label)}. Make the call again.`);
    const action = changes.archived ? 'archive' : 'update';
    const states = { before: stateOf(artifact), after: stateOf(next) };
    this.versions.append(writer, SUBJECT, [{ action, id, label, version: next.version, ...states }]);
    return next;
  }

  urlOf({ label }: Artifact): string {
    return this.addresses.urlOf(label);
  }

  summaryOf(artifact: Artifact, seat: Seat): ArtifactSummary {
    const { id, name, kind, access, tags, saved, takenDown, changedAt } = artifact;
    return {
      ...{ id, name, kind, access, tags, version: saved, url: this.urlOf(artifact) },
      ...{ editable: edits(seat, artifact), archived: artifact.archived },
      ...{ taken_down: takenDown, changed_at: changedAt.toISOString() },
    };
  }
}
