import { Column, Entity, PrimaryColumn } from 'typeorm';

export const ACCESS = ['private', 'public'] as const;
export type AppAccess = (typeof ACCESS)[number];

@Entity('app')
export class App {
  @PrimaryColumn('uuid', { name: 'workspace_id' }) workspaceId!: string;
  @PrimaryColumn('uuid') id!: string;
  @Column('text') name!: string;
  /** The first part of its host. */
  @Column('text') label!: string;
  @Column('text') access!: AppAccess;
  @Column('boolean') archived!: boolean;
  @Column('integer') version!: number;
}
