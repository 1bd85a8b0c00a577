import type { Role } from '@remit/kernel';
import { Column, Entity, PrimaryColumn } from 'typeorm';

/** A workspace's OpenID Connect provider. */
@Entity('sso_provider')
export class SsoProvider {
  @PrimaryColumn('uuid', { name: 'workspace_id' }) workspaceId!: string;
  @Column('uuid') id!: string;
  @Column('boolean') enabled!: boolean;
  @Column('text') issuer!: string;
  @Column('text', { name: 'client_id' }) clientId!: string;
  @Column('text', { name: 'sealed_client_secret', nullable: true }) sealedClientSecret!: string | null;
  @Column('text') scope!: string;
  @Column('text', { array: true }) domains!: string[];
  @Column('text') role!: Role;
  @Column('text', { name: 'groups_claim' }) groupsClaim!: string;
  /** Pairs of a value of the claim and a group's id. */
  @Column('json') groups!: [string, string][];
  @Column('integer') version!: number;
}

/** Who a provider's subject is, in one workspace. */
@Entity('sso_identity')
export class SsoIdentity {
  @PrimaryColumn('uuid', { name: 'workspace_id' }) workspaceId!: string;
  @PrimaryColumn('text') issuer!: string;
  @PrimaryColumn('text') subject!: string;
  @Column('uuid') id!: string;
  @Column('uuid', { name: 'person_id' }) personId!: string;
  @Column('integer') version!: number;
}
