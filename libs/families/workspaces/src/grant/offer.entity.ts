import type { Effect } from '@remit/kernel';
import { Column, Entity, PrimaryColumn } from 'typeorm';

/** An administrator's leave for a member, or for each member of a group, to connect clients. */
@Entity('grant_offer')
export class Offer {
  @PrimaryColumn('uuid', { name: 'workspace_id' }) workspaceId!: string;
  @PrimaryColumn('uuid') id!: string;
  @Column('text') name!: string;
  @Column('uuid', { name: 'member_id', nullable: true }) memberId!: string | null;
  @Column('uuid', { name: 'group_id', nullable: true }) groupId!: string | null;
  @Column('text') effect!: Effect;
  @Column('text', { array: true, nullable: true }) families!: string[] | null;
  @Column('timestamptz', { name: 'expires_at' }) expiresAt!: Date;
  @Column('boolean') revoked!: boolean;
  @Column('integer') version!: number;
}
