import type { Effect } from '@remit/kernel';
import { Column, Entity, PrimaryColumn } from 'typeorm';

/** A person's leave for one client to act for them. */
@Entity('access_grant')
export class Grant {
  @PrimaryColumn('uuid') id!: string;
  @Column('uuid', { name: 'person_id' }) personId!: string;
  @Column('text') name!: string;
  @Column('text') effect!: Effect;
  @Column('text', { array: true, nullable: true }) families!: string[] | null;
  @Column('boolean', { name: 'asks_in_client' }) asksInClient!: boolean;
  @Column('boolean') waits!: boolean;
  @Column('timestamptz', { name: 'expires_at', nullable: true }) expiresAt!: Date | null;
}

/** A grant's reach into one workspace. */
@Entity('grant_seat')
export class GrantSeat {
  @PrimaryColumn('uuid', { name: 'workspace_id' }) workspaceId!: string;
  @PrimaryColumn('uuid') id!: string;
  @Column('uuid', { name: 'member_id' }) memberId!: string;
  @Column('uuid', { name: 'person_id' }) personId!: string;
  @Column('uuid', { name: 'offer_id', nullable: true }) offerId!: string | null;
  /** Whether its person took it with no offer, as their role or the workspace's policy let them. */
  @Column('boolean') unissued!: boolean;
  @Column('boolean') revoked!: boolean;
  @Column('integer') version!: number;
}
