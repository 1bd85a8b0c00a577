import { Doc, IsId, IsListOf, IsOneOf, IsTime, OrNull } from '@remit/kernel';
import { IsBoolean, IsInt, IsString, Matches } from 'class-validator';
import { Maybe, MaybeNames, MaybeOneOf, MaybeShape, MaybeText, Text } from '../model/options.js';

export const COLORS = ['indigo', 'blue', 'cyan', 'teal', 'green', 'orange', 'red', 'grape', 'violet'] as const;

export const ENVIRONMENTS = ['current', 'testing', 'production'] as const;
export type Environment = (typeof ENVIRONMENTS)[number];

export type Variables = Readonly<Record<string, string>>;

export class Settings {
  @MaybeText('What people call it.', 100) readonly label?: string;
  @MaybeText('What it is for.', 1000) readonly description?: string;
  @MaybeOneOf('Its accent.', COLORS) readonly color?: (typeof COLORS)[number];
  @Maybe('For money fields. Default: USD.', IsString(), Matches(/^[A-Z]{3}$/)) readonly currency?: string;
  @MaybeNames('The groups that may open it once it is published. Default: every member.')
  readonly groups?: readonly string[];
}

/** What an environment serves. */
export interface Release {
  readonly version: number;
  /** That of the version's parts. */
  readonly digest: string;
  /** Its groups are ids. */
  readonly settings: Settings;
  readonly variables: Variables;
}

export interface Aspects {
  readonly freeze?: { readonly frozen: boolean };
  readonly variables?: Partial<Record<Environment, Variables>>;
  readonly testing?: Release;
  readonly production?: Release;
}

export interface Solution extends Omit<Release, 'variables'> {
  readonly id: string;
  readonly name: string;
  readonly archived: boolean;
  readonly aspects: Aspects;
}

export class EnvironmentSummary {
  @Doc('Which one.') @IsOneOf(ENVIRONMENTS) readonly name!: Environment;
  @Doc('The version that it serves.') @IsInt() @OrNull() readonly version!: number | null;
  @Doc('Where people open it.') @IsString() @OrNull() readonly url!: string | null;
}

export class OpenEdit {
  @Doc('Its id.') @IsId() readonly edit!: string;
  @Text("Its person's email address.") readonly person!: string;
  @Doc('The client that holds it.') @IsString() @OrNull() readonly client!: string | null;
  @Doc('When it began.') @IsTime() readonly began_at!: string;
}

export class SolutionSummary extends Settings {
  @Text('Its name.') readonly name!: string;
  @Doc('Those that you may open.') @IsListOf(EnvironmentSummary) readonly environments!: readonly EnvironmentSummary[];
}

export class SolutionDetails extends SolutionSummary {
  @Doc('Its current version.') @IsInt() readonly version!: number;
  @Doc("Whether it is closed to agents' writes.") @IsBoolean() readonly frozen!: boolean;
  @MaybeShape('The open edit.', OpenEdit) readonly open_edit?: OpenEdit;
}
