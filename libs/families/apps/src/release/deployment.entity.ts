import { Column, Entity, PrimaryColumn } from 'typeorm';

export const DEPLOYMENT_KINDS = ['creation', 'promotion', 'rollback'] as const;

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
  @Column('text') person!: string;
  @Column('timestamptz') at!: Date;
  @Column('integer') version!: number;
}
