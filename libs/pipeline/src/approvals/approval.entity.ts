import type { Answerer } from '@remit/kernel';
import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { Concerns, Deferred } from '../audit/trace.js';

export type ApprovalKind = 'held' | 'proposal';

export const APPROVAL_STATUSES = ['waiting', 'allowed', 'denied', 'cancelled', 'expired'] as const;
export type ApprovalStatus = (typeof APPROVAL_STATUSES)[number];

export interface PinnedCall {
  readonly tool: string;
  readonly version: number;
  readonly params: object;
}

/** A held call or a proposal: calls that wait for a person, bound to their arguments and their diff. */
@Entity('approval')
export class Approval implements Deferred {
  @PrimaryColumn('uuid', { name: 'workspace_id' }) workspaceId!: string;
  @PrimaryColumn('uuid') id!: string;
  @Column('text') kind!: ApprovalKind;
  @Column('text') status!: ApprovalStatus;
  @Column('uuid', { name: 'person_id' }) personId!: string;
  @Column('uuid', { name: 'grant_id', nullable: true }) grantId!: string | null;
  @Column('boolean') nested!: boolean;
  @Column('uuid', { name: 'correlation_id' }) correlationId!: string;
  @Column('text') tool!: string;
  @Column('json') calls!: PinnedCall[];
  @Column('json') concerns!: Concerns;
  /** Equal for a repeat of the same request. */
  @Column('text') fingerprint!: string;
  @Column('text', { name: 'diff_hash' }) diffHash!: string;
  @Column('text') summary!: string;
  @Column('integer', { name: 'change_count' }) changeCount!: number;
  @Column('text', { nullable: true }) reason!: string | null;
  /** The least role that may answer. Null: the person whom the agent acts for. */
  @Column('text', { name: 'answerer_role', nullable: true }) answererRole!: Answerer | null;
  @Column('uuid', { name: 'answered_by', nullable: true }) answeredBy!: string | null;
  @Column('timestamptz', { name: 'answered_at', nullable: true }) answeredAt!: Date | null;
  @Column('text', { name: 'answer_reason', nullable: true }) answerReason!: string | null;
  @Column('timestamptz', { name: 'expires_at' }) expiresAt!: Date;
}
