import { Column, Entity, PrimaryColumn } from 'typeorm';

export const BACKUP_REASONS = ['requested', 'promotion', 'restore'] as const;

@Entity('app_backup')
export class Backup {
  @PrimaryColumn('uuid', { name: 'workspace_id' }) workspaceId!: string;
  @PrimaryColumn('uuid') id!: string;
  @Column('uuid', { name: 'app_id' }) appId!: string;
  @Column('text') reason!: (typeof BACKUP_REASONS)[number];
  /** Its folder among production's databases. */
  @Column('uuid') data!: string;
  @Column('double precision') bytes!: number;
  @Column('timestamptz') at!: Date;
  @Column('integer') version!: number;
}
