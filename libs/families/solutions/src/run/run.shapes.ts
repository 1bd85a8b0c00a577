import { Change, Doc, IsId, IsListOf, IsOneOf, IsTime, type JsonObject, type Reply } from '@remit/kernel';
import type { RecordValues } from '@remit/objects';
import { IsBoolean } from 'class-validator';
import { Maybe, MaybeShape, MaybeText, Text } from '../model/options.js';
import { ENVIRONMENTS, type Environment, type Release } from '../solution/solution.shapes.js';
import { STEP_TYPES, type StepType } from '../workflow/workflow.shapes.js';

export const RUN_STATUSES = ['running', 'waiting', 'done', 'rejected', 'failed', 'cancelled'] as const;
export type RunStatus = (typeof RUN_STATUSES)[number];

const OUTCOMES = ['done', 'not_met', 'waiting', 'approved', 'rejected', 'failed', 'cancelled', 'dry_run'] as const;

export class StepOutcome {
  @Text("The step's name.") readonly name!: string;
  @Doc('Its type.') @IsOneOf(STEP_TYPES) readonly type!: StepType;
  @Doc('How it went.') @IsOneOf(OUTCOMES) readonly outcome!: (typeof OUTCOMES)[number];
  @MaybeText('What it asked or told people.', 1_000_000) readonly message?: string;
  @MaybeText('Who answered, or why it failed.', 1_000_000) readonly note?: string;
  @MaybeText("The refusal's code, if it failed.") readonly error?: string;
  @Maybe('What it would have changed, outside production.', IsListOf(Change)) readonly diff?: readonly Change[];
}

export interface StoredOutcome extends StepOutcome {
  /** The step's place in the plan. */
  readonly place: number;
  /** The ids of the people whom its message was for. */
  readonly to?: readonly string[];
}

export interface Answer {
  readonly approved: boolean;
  readonly by: string;
  readonly comment?: string;
}

/** All that a run needs to go on, on any replica. */
export interface Progress {
  readonly place: number;
  /** It stands still during a step, so that a repeated step makes the very same call. */
  readonly now: string;
  /** The form's values by field, with their types, and those for the action's own write by dimension. */
  readonly input: JsonObject;
  readonly writes: JsonObject;
  readonly expectedVersion?: number;
  readonly record?: RecordValues;
  /** By step. */
  readonly results: JsonObject;
  /** The reply of a call that has not ended. */
  readonly pending?: Reply;
  readonly answer?: Answer;
  /** From an approval on, the record must be as it was approved. */
  readonly approved?: boolean;
  /** Set by a rejection: the place at which the run ends. */
  readonly stop?: number;
  /** Outside production: the ids of the records that were only dry-run. */
  readonly imagined?: readonly string[];
}

export interface Run {
  readonly id: string;
  readonly workspace_id: string;
  readonly solution_id: string;
  readonly environment: Environment;
  readonly release: Release;
  readonly action: string;
  readonly label: string;
  readonly workflows: readonly string[];
  readonly object_id: string | null;
  readonly record_id: string | null;
  readonly person_id: string;
  readonly person: string;
  readonly grant_id: string | null;
  readonly nested: boolean;
  readonly correlation_id: string;
  readonly status: RunStatus;
  readonly progress: Progress;
  readonly steps: readonly StoredOutcome[];
  readonly awaits: string | null;
  readonly approvers: string | null;
  /** Rises with each change, so that only one of two writers wins. */
  readonly turn: number;
  readonly started_at: string;
}

class Awaited {
  @Doc('What it is.') @IsOneOf(['held', 'proposal']) readonly kind!: 'held' | 'proposal';
  @Doc('Its id.') @IsId() readonly id!: string;
  @Text('Its page.') readonly url!: string;
}

export class RunSummary {
  @Doc("The run's id.") @IsId() readonly id!: string;
  @Text('The action that started it.') readonly action!: string;
  @Text('What people call it.') readonly label!: string;
  @Doc('Outside production, it wrote nothing.') @IsOneOf(ENVIRONMENTS) readonly environment!: Environment;
  @Doc('Where it stands.') @IsOneOf(RUN_STATUSES) readonly status!: RunStatus;
  @Doc('That of all its calls, for event_search and change_undo.') @IsId() readonly correlation_id!: string;
  @Text('Who triggered it.') readonly person!: string;
  @Doc('When.') @IsTime() readonly started_at!: string;
  @Maybe("Its record's id.", IsId()) readonly record?: string;
  @MaybeText('The screen that shows that record.') readonly screen?: string;
  @Doc('So far.') @IsListOf(StepOutcome) readonly steps!: readonly StepOutcome[];
  @MaybeShape('The held call or proposal that it waits for.', Awaited) readonly awaits?: Awaited;
  @Doc('Whether it waits for an answer that you may give in the console.') @IsBoolean() readonly may_answer!: boolean;
}
