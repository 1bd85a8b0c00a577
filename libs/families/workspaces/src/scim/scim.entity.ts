import type { Role } from '@remit/kernel';
import { Column, Entity, PrimaryColumn } from 'typeorm';

/** The company directory that may provision a workspace. */
@Entity('scim_directory')
export class ScimDirectory {
  @PrimaryColumn('uuid', { name: 'workspace_id' }) workspaceId!: string;
  @Column('uuid') id!: string;
  @Column('text', { name: 'token_hash', nullable: true }) tokenHash!: string | null;
  @Column('text') role!: Role;
  @Column('integer') version!: number;
}

/** The attributes that Remit acts on. The directory's others are stored and handed back. */
export interface ScimDocument {
  readonly userName?: string;
  readonly displayName?: string;
  readonly active?: boolean;
  readonly name?: { readonly formatted?: string; readonly givenName?: string; readonly familyName?: string };
  readonly emails?: readonly { readonly value?: string; readonly primary?: boolean }[];
  readonly members?: readonly { readonly value?: string }[];
}

export type ScimKind = 'user' | 'group';

@Entity('scim_resource')
export class ScimResource {
  @PrimaryColumn('uuid', { name: 'workspace_id' }) workspaceId!: string;
  @PrimaryColumn('uuid') id!: string;
  @Column('text') kind!: ScimKind;
  /** The user's or group's name in small letters, which is unique. */
  @Column('text') name!: string;
  /** The person or the group that it stands for. */
  @Column('uuid', { name: 'target_id' }) targetId!: string;
  @Column('jsonb') document!: ScimDocument;
  @Column('boolean') archived!: boolean;
  @Column('integer') version!: number;
}
