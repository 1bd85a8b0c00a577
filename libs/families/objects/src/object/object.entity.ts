import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { StoredDimension } from '../dimension/dimension.js';
import type { StoredPermit } from '../permission/permit.js';

/** An object's definition. Its records are in a table of their own. */
@Entity('object')
export class ObjectDefinition {
  @PrimaryColumn('uuid', { name: 'workspace_id' }) workspaceId!: string;
  @PrimaryColumn('uuid') id!: string;
  @Column('text') name!: string;
  /** Its earlier names, which old links and stored diffs still have. */
  @Column('json') formerly!: string[];
  @Column('text', { nullable: true }) label!: string | null;
  @Column('text', { nullable: true }) description!: string | null;
  @Column('json') dimensions!: StoredDimension[];
  @Column('json') permits!: StoredPermit[];
  /** The id of the group that approves every change. */
  @Column('uuid', { nullable: true }) stewards!: string | null;
  @Column('boolean') archived!: boolean;
  /** Rises with each change after which a write that was checked before it could be wrong. */
  @Column('integer') shape!: number;
  @Column('integer') version!: number;
}
