import type { Reply } from '@remit/kernel';
import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { Concerns } from '../audit/trace.js';

export const PROPOSAL_ANSWERS = ['approve', 'reject', 'request_changes'] as const;
export type ProposalAnswer = (typeof PROPOSAL_ANSWERS)[number];

export interface Decision {
  readonly personId: string;
  readonly answer: ProposalAnswer;
  readonly reason: string | null;
  readonly at: string;
}

export interface StepResult {
  readonly reply: Reply;
  readonly concerns: Concerns;
}

/** What a proposal has besides the approval of the same id. */
@Entity('proposal')
export class Proposal {
  @PrimaryColumn('uuid', { name: 'workspace_id' }) workspaceId!: string;
  @PrimaryColumn('uuid') id!: string;
  /** The groups that must each approve. If there is none, any steward may. */
  @Column('uuid', { array: true }) stewards!: string[];
  /** Those of them that have not yet. */
  @Column('uuid', { array: true }) awaited!: string[];
  /** Whether the approval is also the answer to a call at ask that has no stewards of its own. */
  @Column('boolean') asks!: boolean;
  @Column('json') decisions!: Decision[];
  @Column('boolean', { name: 'apply_on_approval' }) applyOnApproval!: boolean;
  /** The objects that its own calls create, by name. */
  @Column('text', { name: 'new_objects', array: true }) newObjects!: string[];
  @Column('uuid', { nullable: true }) replaces!: string | null;
  @Column('json', { nullable: true }) results!: StepResult[] | null;
  /** The correlation id under which it was applied. */
  @Column('uuid', { name: 'applied_by_call', nullable: true }) appliedByCall!: string | null;
}
