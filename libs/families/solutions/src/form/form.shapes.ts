import { Doc, IsOneOf, type JsonObject } from '@remit/kernel';
import { IsNumber } from 'class-validator';
import {
  EditRef,
  Maybe,
  MaybeCount,
  MaybeFlag,
  MaybeMap,
  MaybeNames,
  MaybeOneOf,
  MaybeShape,
  MaybeText,
  Name,
} from '../model/options.js';
import { FIELD_TYPES, type FieldType } from './field-types.js';

export class FormRef extends EditRef {
  @Name('The form.') readonly form!: string;
}

export class FieldRef extends FormRef {
  @Name('The field.') readonly field!: string;
}

export class Validation {
  @Maybe('The least number.', IsNumber()) readonly min?: number;
  @Maybe('The greatest number.', IsNumber()) readonly max?: number;
  @MaybeCount('The fewest characters.') readonly min_length?: number;
  @MaybeCount('The most characters.') readonly max_length?: number;
  @MaybeText('A regular expression for the whole text.', 500) readonly pattern?: string;
  @MaybeMap('A filter on the fields that must hold, such as {"due": {"gte": "{{today}}"}}.') readonly rule?: JsonObject;
  @MaybeText('What people are told if it fails.') readonly message?: string;
}

export class FieldOptions {
  @MaybeText('Its label.') readonly label?: string;
  @MaybeText('A line of help.', 500) readonly help?: string;
  @MaybeFlag('It must be filled in while it is shown.') readonly required?: boolean;
  @MaybeFlag('Shown, and only its default sets it.') readonly read_only?: boolean;
  @MaybeFlag('Never shown, and only its default sets it.') readonly hidden?: boolean;
  @MaybeFlag('As wide as the form.') readonly wide?: boolean;
  @MaybeText('The value for a new record, such as "0" or "{{user.email}}".', 2000) readonly default?: string;
  @MaybeNames("For select and radio. Default: the dimension's.", 1000) readonly options?: readonly string[];
  @MaybeShape('Rules for its value.', Validation) readonly validation?: Validation;
  @MaybeMap('A filter on other fields, such as {"discount": {"gt": 20}}.') readonly visible_when?: JsonObject;
}

export class FieldProperties extends FieldOptions {
  @Doc('Its type.') @IsOneOf(FIELD_TYPES) readonly type!: FieldType;
  @MaybeText('The dimension that it is wired to.') readonly dimension?: string;
  @MaybeText('For a lookup: the object to pick from.') readonly object?: string;
  @MaybeText('For a lookup: the dimension to show.') readonly display?: string;
  @MaybeMap('For a lookup: a filter on the choices.') readonly where?: JsonObject;
}

export const FORM_LAYOUTS = ['one_column', 'two_columns'] as const;

export class FormSettings {
  @MaybeText('Its title.') readonly title?: string;
  @MaybeText('A text above the fields.', 2000) readonly description?: string;
  @MaybeOneOf('Default: two_columns.', FORM_LAYOUTS) readonly layout?: (typeof FORM_LAYOUTS)[number];
  @MaybeText("The submit button's label.") readonly submit_label?: string;
  @MaybeText('What people are told once it is submitted.', 500) readonly success_message?: string;
  @MaybeText("The screen to open then. Default: the record's.") readonly next_screen?: string;
}

export interface FormField extends FieldProperties {
  readonly name: string;
  readonly section?: string;
}

export interface Section {
  readonly name: string;
  readonly title?: string;
  readonly description?: string;
}

export interface Form extends FormSettings {
  readonly kind: 'form';
  readonly name: string;
  readonly object?: string;
  /** Runs when the form is submitted. */
  readonly workflow?: string;
  readonly sections: readonly Section[];
  readonly fields: readonly FormField[];
}
