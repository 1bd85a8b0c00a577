import { Default, Doc, IsId, IsOneOf } from '@remit/kernel';
import { DIMENSION_TYPES, type DimensionType } from '@remit/objects';
import { Maybe, MaybeFlag, MaybeNames, MaybeOneOf, MaybeText, SolutionRef, Text } from '../model/options.js';
import { ENVIRONMENTS, type Environment } from '../solution/solution.shapes.js';

/** What the tools have in common that only the console's runtime calls. */
export const FOR_THE_RUNTIME = {
  effect: 'read',
  level: 'none',
  permission: 'solutions:open',
  refuses: ['not_found'],
} as const;

export class VisitRef extends SolutionRef {
  @Doc('Outside production, writes are only dry-run.')
  @Default('production')
  @IsOneOf(ENVIRONMENTS)
  readonly environment!: Environment;
}

export class RecordVisitRef extends VisitRef {
  @Maybe("The record's id.", IsId()) readonly record?: string;
}

export const FORMATS = ['money', 'percent', 'textarea'] as const;

export class Column {
  @Text('Its key in the values.') readonly name!: string;
  @Text('Its heading.') readonly label!: string;
  @Doc('Its type.') @IsOneOf(DIMENSION_TYPES) readonly type!: DimensionType;
  @MaybeOneOf('How its form field shows it.', FORMATS) readonly format?: (typeof FORMATS)[number];
  @MaybeNames('For a choice: its options.', 1000) readonly options?: readonly string[];
  @MaybeText("For a reference: the key of its record's title.") readonly title?: string;
  @MaybeText('For a reference: the screen that shows its record.') readonly screen?: string;
}

export class ActionOffer {
  @Text('Its name.') readonly name!: string;
  @Text('Its label.') readonly label!: string;
  @MaybeFlag('Whether it asks for input.') readonly form?: boolean;
  @MaybeFlag('Whether it takes a record.') readonly on_record?: boolean;
  @MaybeFlag('Whether it archives its record.') readonly archives?: boolean;
  @MaybeText('A question to answer first.', 500) readonly confirm?: string;
}
