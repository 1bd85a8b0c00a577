import { Column, Entity, PrimaryColumn } from 'typeorm';

/** A set of members, to which permissions, stewardship and connections are given. */
@Entity('member_group')
export class Group {
  @PrimaryColumn('uuid', { name: 'workspace_id' }) workspaceId!: string;
  @PrimaryColumn('uuid') id!: string;
  @Column('text') name!: string;
  @Column('text', { nullable: true }) description!: string | null;
  @Column('integer') version!: number;
}

@Entity('group_member')
export class GroupMember {
  @PrimaryColumn('uuid', { name: 'workspace_id' }) workspaceId!: string;
  @PrimaryColumn('uuid') id!: string;
  @Column('uuid', { name: 'group_id' }) groupId!: string;
  @Column('uuid', { name: 'member_id' }) memberId!: string;
  @Column('boolean') archived!: boolean;
  @Column('integer') version!: number;
}
