import { namesIn, type JsonObject } from '@remit/kernel';
import type { DimensionType, Field, ObjectModel } from '@remit/objects';
import { Probe } from '@remit/pipeline';
import { fromDefault, matchesPattern, typed } from '../form/field-values.js';
import type { Form, FormField, Validation } from '../form/form.shapes.js';
import { fill } from '../model/templates.js';
import type { Action } from '../workflow/workflow.shapes.js';
import { ifOpen, type TitledRecord, type Viewer } from './viewer.js';

const WRONG_TYPE: Record<DimensionType, string> = {
  ...{ text: 'Enter text.', integer: 'Enter a whole number.', decimal: 'Enter a number, such as 1234.50.' },
  ...{ boolean: 'Choose yes or no.', date: 'Enter a date.', datetime: 'Enter a date and a time.' },
  ...{ choice: 'Choose one of the options.', email: 'Enter an email address.', json: 'Enter JSON.' },
  ...{ url: 'Enter an address that starts with https://.', reference: 'Choose one from the list.' },
};

/** A field as one person meets it. */
export interface OpenField extends FormField {
  readonly value: Field;
  readonly required: boolean;
  /** Whether they can give it a value. */
  readonly editable: boolean;
  /** Whether a value, theirs or its default, goes to its dimension. */
  readonly stored: boolean;
  readonly initial: unknown;
}

export interface Verdict {
  /** By field. */
  readonly values: JsonObject;
  /** By dimension: what is to be written. */
  readonly writes: JsonObject;
  /** The fields that their conditions hide. */
  readonly concealed: readonly string[];
  readonly errors: Readonly<Record<string, string>>;
}

const same = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);

const isBlank = (value: unknown): boolean => value === null || (typeof value === 'string' && value.trim() === '');

function pastLimit(value: unknown, { min, max, min_length, max_length, pattern }: Validation): string | undefined {
  if (min !== undefined && Number(value) < min) return `Enter at least ${min}.`;
  if (max !== undefined && Number(value) > max) return `Enter at most ${max}.`;
  if (typeof value !== 'string') return undefined;
  const { length } = Array.from(value);
  if (min_length !== undefined && length < min_length) return `Enter at least ${min_length} characters.`;
  if (max_length !== undefined && length > max_length) return `Enter at most ${max_length} characters.`;
  return pattern === undefined || matchesPattern(pattern, value) ? undefined : 'This does not have the expected form.';
}

/** A form being filled in. The runtime shows its verdict and `action_dispatch` enforces it, so the two cannot differ. */
export class Filling {
  /** Those whose dimensions are hidden from the person are left out. */
  readonly fields: readonly OpenField[];
  private readonly object: ObjectModel | undefined;

  constructor(
    private readonly viewer: Viewer,
    readonly form: Form,
    private readonly does: Action['does'],
    private readonly record: TitledRecord | undefined,
  ) {
    this.object = form.object === undefined ? undefined : viewer.reach.object(form.object);
    this.fields = form.fields.flatMap((field) => this.opened(field) ?? []);
  }

  /** A value as its field holds it. It is undefined if it is not of the field's type. */
  parsed({ value, type }: Pick<OpenField, 'value' | 'type'>, given: unknown): unknown {
    if (isBlank(given)) return type === 'checkbox' ? false : null;
    return value.parse(
      typeof given === 'string' && value.type !== 'text' && value.type !== 'json' ? given.trim() : given,
    );
  }

  async judge(input: JsonObject): Promise<Verdict> {
    const values: Record<string, unknown> = {};
    const errors: Record<string, string> = {};
    const given = (field: OpenField): boolean => Object.hasOwn(input, field.name);
    for (const field of this.fields) {
      const value = given(field) ? this.parsed(field, input[field.name]) : field.initial;
      values[field.name] = value ?? null;
      if (value === undefined) errors[field.name] = WRONG_TYPE[field.value.type];
    }

    const concealed: string[] = [];
    for (const field of this.fields) {
      const { name, visible_when, initial } = field;
      if (visible_when && !(await this.holds(visible_when, values))) concealed.push(name);
      if (field.editable && !concealed.includes(name)) continue;
      if (given(field) && !same(values[name], initial)) errors[name] = 'It cannot be set now.';
      values[name] = initial;
    }
    for (const field of this.fields.filter(({ name, editable }) => editable && !concealed.includes(name))) {
      const error = Object.hasOwn(errors, field.name) ? undefined : await this.faultOf(field, values);
      if (error !== undefined) errors[field.name] = error;
    }

    const writes = this.fields
      .filter(
        ({ name, stored, initial }) => stored && (this.record ? !same(values[name], initial) : values[name] !== null),
      )
      .map(({ name, dimension = name }) => [dimension, values[name]] as const);
    return { values, errors, concealed, writes: Object.fromEntries(writes) };
  }

  /** The filter on a lookup's choices, given the other fields' values. */
  choicesOf({ where = {} }: FormField, input: JsonObject): JsonObject {
    return fill(where, { ...this.viewer.scope, input });
  }

  private opened(field: FormField): OpenField | undefined {
    const { does, record, object, viewer } = this;
    const dimension = field.dimension === undefined ? undefined : object?.find(field.dimension);
    if (field.dimension !== undefined && !dimension) return undefined;
    const writes = dimension !== undefined && (does === 'create' || does === 'update');
    const stored =
      writes && (object?.permits.some((permit) => permit.allows(does) && permit.sets(dimension.column)) ?? false);
    const closedLookup = field.object !== undefined && !viewer.reach.object(field.object);
    const value = typed(this.form, field, object);
    const preset =
      field.default === undefined || (writes && !stored) ? null : fromDefault(value, fill(field.default, viewer.scope));
    const kept = record && dimension ? (record.values[dimension.name] ?? null) : undefined;
    return {
      ...{ ...field, value, stored },
      initial:
        kept === undefined
          ? (this.parsed({ value, type: field.type }, preset) ?? null)
          : field.type === 'checkbox'
            ? kept === true
            : kept,
      editable: !field.read_only && !field.hidden && !closedLookup && stored === writes,
      required: field.required === true || (writes && dimension.required && field.type !== 'checkbox'),
    };
  }

  private async faultOf(field: OpenField, values: JsonObject): Promise<string | undefined> {
    const { name, type, required, validation = {} } = field;
    const value = values[name];
    if (required && type === 'checkbox' && value !== true) return 'Tick this box.';
    if (value === null) return required ? 'This is required.' : undefined;
    const target = field.object === undefined ? undefined : this.viewer.reach.object(field.object);
    if (target && !(this.record && value === field.initial)) {
      const found = await this.viewer.matching(target, this.choicesOf(field, values), [value]);
      if (found.length === 0) return WRONG_TYPE.reference;
    }
    const broken =
      validation.rule && !(await this.holds(validation.rule, values)) ? 'This value is not allowed.' : undefined;
    const fault = pastLimit(value, validation) ?? broken;
    return fault && (validation.message ?? fault);
  }

  /** A field that is closed to the person counts as empty. A comparison with an empty field does not hold. */
  private async holds(filter: JsonObject, values: JsonObject): Promise<boolean> {
    const names = namesIn(filter).map((name) => name.normalize());
    const fields = this.form.fields
      .filter(({ name }) => names.includes(name))
      .map((field) => typed(this.form, field, this.object));
    const probe = ifOpen(
      () =>
        new Probe(
          fill(filter, { ...this.viewer.scope, input: values }),
          new Map(fields.map((field) => [field.name, field])),
        ),
    );
    const row = Object.fromEntries(
      fields.map(({ name, column }) => [column, Object.hasOwn(values, name) ? values[name] : null]),
    );
    return probe !== undefined && (await probe.count(this.viewer.call.db, [row])) > 0;
  }
}
