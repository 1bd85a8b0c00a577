import type { RefusalBody, Reply } from '@remit/kernel';
import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { Concerns, Deferred } from '../audit/trace.js';

export const EXEC_STATES = ['queued', 'running', 'done', 'failed', 'cancelled'] as const;
export type ExecState = (typeof EXEC_STATES)[number];

/** A row of the outbox: work that was committed to, and that runs after the commit. */
@Entity('exec')
export class Exec implements Deferred {
  @PrimaryColumn('uuid', { name: 'workspace_id' }) workspaceId!: string;
  @PrimaryColumn('uuid') id!: string;
  /**
   * `approved`: an allowed held call or a proposal, under the approval's id. `outside`: a tool's `perform`.
   * `postponed`: a call that said it would take long.
   */
  @Column('text') kind!: 'approved' | 'outside' | 'postponed';
  @Column('text') state!: ExecState;
  @Column('uuid', { name: 'person_id' }) personId!: string;
  @Column('uuid', { name: 'grant_id', nullable: true }) grantId!: string | null;
  @Column('boolean') nested!: boolean;
  @Column('uuid', { name: 'correlation_id' }) correlationId!: string;
  @Column('uuid', { name: 'approval_id', nullable: true }) approvalId!: string | null;
  @Column('text') tool!: string;
  @Column('json') concerns!: Concerns;
  @Column('json', { nullable: true }) payload!: object | null;
  @Column('boolean') sandboxed!: boolean;
  @Column('real') progress!: number;
  @Column('json', { nullable: true }) reply!: Reply | null;
  @Column('json', { nullable: true }) refusal!: RefusalBody | null;
  @Column('timestamptz', { name: 'created_at' }) createdAt!: Date;
  @Column('timestamptz', { name: 'ended_at', nullable: true }) endedAt!: Date | null;
}
