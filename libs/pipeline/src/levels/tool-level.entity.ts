import type { ChosenLevel, Effect } from '@remit/kernel';
import { Column, Entity, PrimaryColumn } from 'typeorm';

/** A workspace's choice of level for one tool, or for all whose names have a prefix. */
@Entity('tool_level')
export class ToolLevel {
  @PrimaryColumn('uuid', { name: 'workspace_id' }) workspaceId!: string;
  @PrimaryColumn('uuid') id!: string;
  @Column('text') pattern!: string;
  @Column('text', { nullable: true }) effect!: Effect | null;
  @Column('text', { nullable: true }) connection!: string | null;
  @Column('integer') position!: number;
  @Column('integer') reach!: number;
  @Column('text') level!: ChosenLevel;
  @Column('boolean') archived!: boolean;
  @Column('integer') version!: number;
}
