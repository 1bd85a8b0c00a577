import { Column, Entity, PrimaryColumn } from 'typeorm';

export const KINDS = ['page', 'document', 'slides', 'chart', 'sheet'] as const;
export type Kind = (typeof KINDS)[number];

/** From fewest readers to most. */
export const ACCESS = ['self', 'workspace', 'public'] as const;
export type ArtifactAccess = (typeof ACCESS)[number];

/** The one branch of an artifact's repository. */
export const SOURCE_REF = 'refs/heads/main';

@Entity('artifact')
export class Artifact {
  @PrimaryColumn('uuid', { name: 'workspace_id' }) workspaceId!: string;
  @PrimaryColumn('uuid') id!: string;
  @Column('text') name!: string;
  /** The first part of its host. */
  @Column('text') label!: string;
  @Column('text') kind!: Kind;
  /** The member who started it. */
  @Column('uuid', { name: 'maker_id' }) makerId!: string;
  @Column('text') access!: ArtifactAccess;
  @Column('text', { array: true }) tags!: string[];
  /** The number of its latest saved version, or 0. */
  @Column('integer') saved!: number;
  /** The first saved version that members may open. Sharing an artifact does not share its earlier drafts. */
  @Column('integer', { name: 'workspace_from' }) workspaceFrom!: number;
  /** The same for strangers. */
  @Column('integer', { name: 'public_from' }) publicFrom!: number;
  @Column('boolean') archived!: boolean;
  /** Why an operator took it down, if one did. */
  @Column('text', { name: 'taken_down', nullable: true }) takenDown!: string | null;
  @Column('timestamptz', { name: 'changed_at' }) changedAt!: Date;
  @Column('integer') version!: number;
}
