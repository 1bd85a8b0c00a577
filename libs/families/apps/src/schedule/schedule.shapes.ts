import { Doc, IsId, IsListOf, IsName, IsOneOf, IsTime, OrNull } from '@remit/kernel';
import { IsBoolean, IsString } from 'class-validator';
import { EXAMPLE_APP, OfApp } from '../app/app.shapes.js';

export const RUN_OUTCOMES = ['running', 'succeeded', 'failed', 'skipped'] as const;
export type RunOutcome = (typeof RUN_OUTCOMES)[number];

export class OfSchedule extends OfApp {
  @Doc("The schedule's name.") @IsName() readonly name!: string;
}

export class LiveSchedule {
  @Doc("The schedule's name.") @IsString() readonly name!: string;
  @Doc('When it runs.') @IsString() readonly cron!: string;
  @Doc('The zone of those times.') @IsString() readonly time_zone!: string;
  @Doc('Whether it is paused.') @IsBoolean() readonly paused!: boolean;
  @Doc('Its next run, unless it is paused.') @IsTime() @OrNull() readonly next_at!: string | null;
}

export class RunSummary {
  @Doc("The run's id.") @IsId() readonly id!: string;
  @Doc("The schedule's name.") @IsString() readonly name!: string;
  @Doc('The branch, if it ran in a preview.') @IsString() @OrNull() readonly branch!: string | null;
  @Doc('The commit that ran.') @IsString() readonly commit!: string;
  @Doc('When it was due. Null if it was triggered.') @IsTime() @OrNull() readonly due_at!: string | null;
  @Doc('When it began.') @IsTime() readonly started_at!: string;
  @Doc('When it ended.') @IsTime() @OrNull() readonly ended_at!: string | null;
  @Doc('How it went.') @IsOneOf(RUN_OUTCOMES) readonly outcome!: RunOutcome;
  @Doc('Why it failed or was skipped.') @IsString() @OrNull() readonly error!: string | null;
}

export class RunDetails extends RunSummary {
  @Doc('The last lines that the app printed meanwhile.') @IsListOf({ type: 'string' }) readonly log!: readonly string[];
}

export const EXAMPLE_SCHEDULE = { ...EXAMPLE_APP, name: 'nightly' };
