import type { ChosenLevel } from '@remit/kernel';
import { Column, Entity, PrimaryColumn } from 'typeorm';

/** A level or a steward group for the calls of a tool, or the changes to an object, that match a filter. */
@Entity('tool_rule')
export class Rule {
  @PrimaryColumn('uuid', { name: 'workspace_id' }) workspaceId!: string;
  @PrimaryColumn('uuid') id!: string;
  @Column('text', { nullable: true }) tool!: string | null;
  @Column('uuid', { name: 'object_id', nullable: true }) objectId!: string | null;
  @Column('json') filter!: object;
  /** On an object: the column that each name in the filter meant, so that no renaming can redirect the rule. */
  @Column('json') columns!: Record<string, string>;
  @Column('text', { nullable: true }) level!: ChosenLevel | null;
  @Column('uuid', { nullable: true }) stewards!: string | null;
  @Column('boolean') archived!: boolean;
  @Column('integer') version!: number;
}
