import { Column, Entity, PrimaryColumn } from 'typeorm';

export const ACCESS = ['private', 'public'] as const;
export type AppAccess = (typeof ACCESS)[number];

/** What an operator has set for one app, in place of the usual limits. */
export interface AppLimits {
  readonly memory_mb?: number;
  readonly seconds?: number;
  readonly requests_per_minute?: number;
}

@Entity('app')
export class App {
  @PrimaryColumn('uuid', { name: 'workspace_id' }) workspaceId!: string;
  @PrimaryColumn('uuid') id!: string;
  @Column('text') name!: string;
  /** The first part of its host. */
  @Column('text') label!: string;
  @Column('text') access!: AppAccess;
  /** An operator's reason, while it is taken down. */
  @Column('text', { name: 'taken_down', nullable: true }) takenDown!: string | null;
  @Column('json') limits!: AppLimits;
  @Column('boolean') archived!: boolean;
  @Column('integer') version!: number;
}
