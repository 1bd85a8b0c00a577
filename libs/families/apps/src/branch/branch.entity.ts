import { Column, Entity, PrimaryColumn } from 'typeorm';

@Entity('app_branch')
export class Branch {
  @PrimaryColumn('uuid', { name: 'workspace_id' }) workspaceId!: string;
  @PrimaryColumn('uuid') id!: string;
  @Column('uuid', { name: 'app_id' }) appId!: string;
  @Column('text') name!: string;
  /** The first part of its preview's host. */
  @Column('text') label!: string;
  @Column('text') state!: 'open' | 'closed' | 'promoted';
  @Column('integer') version!: number;
}

export const MAIN = 'main';

/** Can be read like a branch, to resolve a conflict with an update of the seed. */
export const SEED = 'seed';

export const refOf = (name: string): string => `refs/heads/${name}`;
