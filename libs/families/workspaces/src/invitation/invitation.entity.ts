import type { Role } from '@remit/kernel';
import { Column, Entity, PrimaryColumn } from 'typeorm';

@Entity('invitation')
export class Invitation {
  @PrimaryColumn('uuid', { name: 'workspace_id' }) workspaceId!: string;
  @PrimaryColumn('uuid') id!: string;
  @Column('text') email!: string;
  @Column('text') role!: Role;
  @Column('uuid', { name: 'inviter_id' }) inviterId!: string;
  @Column('text') status!: 'open' | 'accepted' | 'withdrawn';
  @Column('timestamptz', { name: 'expires_at' }) expiresAt!: Date;
  @Column('integer') version!: number;
}
