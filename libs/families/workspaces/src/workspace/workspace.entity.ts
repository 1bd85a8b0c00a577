import type { Policy } from '@remit/identity';
import { Column, Entity, PrimaryColumn } from 'typeorm';

@Entity('workspace')
export class Workspace {
  @PrimaryColumn('uuid') id!: string;
  @Column('text') slug!: string;
  @Column('text') name!: string;
  @Column('boolean') development!: boolean;
  @Column('boolean') archived!: boolean;
  @Column('json') policy!: Partial<Policy>;
  @Column('integer') version!: number;
}
