import { Person } from '@remit/identity';
import type { Role } from '@remit/kernel';
import { Column, Entity, JoinColumn, ManyToOne, PrimaryColumn } from 'typeorm';

@Entity('member')
export class Member {
  @PrimaryColumn('uuid', { name: 'workspace_id' }) workspaceId!: string;
  @PrimaryColumn('uuid') id!: string;
  @Column('uuid', { name: 'person_id' }) personId!: string;
  @ManyToOne(() => Person) @JoinColumn({ name: 'person_id' }) person!: Person;
  /** What this workspace's directory or provider calls them. */
  @Column('text', { nullable: true }) name!: string | null;
  /** Set for a service account: the member who answers for it. */
  @Column('uuid', { name: 'responsible_id', nullable: true }) responsibleId!: string | null;
  @Column('boolean') enrolled!: boolean;
  @Column('text') role!: Role;
  @Column('boolean') steward!: boolean;
  @Column('boolean') auditor!: boolean;
  @Column('boolean') archived!: boolean;
  @Column('integer') version!: number;
}
