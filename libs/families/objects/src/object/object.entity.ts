import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { StoredDimension } from '../dimension/dimension.js';

/** An object's definition. Its records are in a table of their own. */
@Entity('object')
export class ObjectDefinition {
  @PrimaryColumn('uuid', { name: 'workspace_id' }) workspaceId!: string;
  @PrimaryColumn('uuid') id!: string;
  @Column('text') name!: string;
  @Column('text', { nullable: true }) description!: string | null;
  @Column('json') dimensions!: StoredDimension[];
  @Column('integer') version!: number;
}
