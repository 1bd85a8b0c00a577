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
  /** The P-256 pair that secrets are sealed to. The private half is wrapped by the master key. */
  @Column('text', { name: 'public_key' }) publicKey!: string;
  @Column('bytea', { name: 'wrapped_private_key', select: false }) wrappedPrivateKey!: Buffer;
  @Column('integer') version!: number;
}
