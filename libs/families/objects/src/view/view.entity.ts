import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { Query } from './view.shapes.js';

@Entity('object_view')
export class ViewDefinition {
  @PrimaryColumn('uuid', { name: 'workspace_id' }) workspaceId!: string;
  @PrimaryColumn('uuid') id!: string;
  @Column('uuid', { name: 'object_id' }) objectId!: string;
  @Column('text') name!: string;
  @Column('text', { nullable: true }) description!: string | null;
  /** Its paths are by column, so that it survives a rename. */
  @Column('json') query!: Query;
  @Column('boolean') archived!: boolean;
  @Column('integer') version!: number;
}
