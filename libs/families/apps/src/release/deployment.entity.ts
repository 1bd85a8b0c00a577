import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { Manifest } from '../manifest/manifest.js';

export const DEPLOYMENT_KINDS = ['creation', 'installation', 'promotion', 'rollback'] as const;

@Entity('app_deployment')
export class Deployment {
  @PrimaryColumn('uuid', { name: 'workspace_id' }) workspaceId!: string;
  @PrimaryColumn('uuid') id!: string;
  @Column('uuid', { name: 'app_id' }) appId!: string;
  @Column('integer') number!: number;
  @Column('text') kind!: (typeof DEPLOYMENT_KINDS)[number];
  @Column('text') commit!: string;
  @Column('text', { nullable: true }) branch!: string | null;
  @Column('text', { array: true }) migrations!: string[];
  @Column('json') manifest!: Manifest;
  /** Through which the app calls its tools, if it lists any. */
  @Column('uuid', { name: 'grant_id', nullable: true }) grantId!: string | null;
  @Column('text') person!: string;
  @Column('timestamptz') at!: Date;
  @Column('integer') version!: number;
}
