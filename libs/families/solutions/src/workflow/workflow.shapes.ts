import { Doc, IsOneOf, type JsonObject } from '@remit/kernel';
import { MaybeMap, MaybeText, Name } from '../model/options.js';

export const STEP_TYPES = [
  ...['condition', 'create', 'update', 'archive'],
  ...['operation', 'notify', 'approval', 'workflow'],
] as const;
export type StepType = (typeof STEP_TYPES)[number];

/** In place of a step's name: the end of its workflow. */
export const END = 'end';

export class Step {
  @Name('Its name.') readonly name!: string;
  @Doc('What it does.') @IsOneOf(STEP_TYPES) readonly type!: StepType;
  @MaybeMap("condition: a filter on the record's dimensions, input.<field> and steps.<step>.<path>.")
  readonly where?: JsonObject;
  @MaybeText("create, update, archive. Default: the workflow's.") readonly object?: string;
  @MaybeText('update, archive: such as "{{record.company}}". Default: the run\'s record.') readonly record?: string;
  @MaybeMap('create, update: values by dimension.') readonly values?: JsonObject;
  @MaybeText("operation: the name of a connection's tool.") readonly operation?: string;
  @MaybeMap('operation: its parameters.') readonly params?: JsonObject;
  @MaybeText('approval: who decides. notify: who is told; default: who triggered it.') readonly group?: string;
  @MaybeText('approval, notify: the text.', 2000) readonly message?: string;
  @MaybeText('workflow: another one, to run here.') readonly workflow?: string;
  @MaybeText('A later step to go on with, or "end". Default: the following one.') readonly next?: string;
  @MaybeText('The same, for a condition that fails or an approval that is rejected. Default: "end".')
  readonly otherwise?: string;
}

export interface Workflow {
  readonly kind: 'workflow';
  readonly name: string;
  readonly title?: string;
  /** Set if each run is about one record of this object. */
  readonly object?: string;
  /** Their groups are ids. */
  readonly steps: readonly Step[];
}

/** What a person or an agent triggers: a write of its own, if it has one, and then its form's workflow and its own. */
export interface Action {
  readonly kind: 'action';
  readonly name: string;
  readonly does: 'create' | 'update' | 'archive' | 'run';
  readonly label?: string;
  readonly object?: string;
  readonly form?: string;
  readonly workflow?: string;
  /** A question to answer before it runs. */
  readonly confirm?: string;
  /** A filter for the records that it applies to. */
  readonly when?: JsonObject;
  /** The ids of the groups that may trigger it. Without any, everyone may. */
  readonly groups?: readonly string[];
}
