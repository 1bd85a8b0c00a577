import type { Dimension, Reach } from '@remit/objects';
import { humanized } from '../model/labels.js';
import { changed, pick, placed, type Model } from '../model/model.js';
import type { Action } from '../workflow/workflow.shapes.js';
import { USUAL_FIELD } from './field-types.js';
import type { Form, FormField } from './form.shapes.js';

/** A form is submitted through an action, so that every way in meets the same rules. These come with it. */
export function actionsOf({ name: form, object }: Form): Action[] {
  const common = { kind: 'action', form, object } as const;
  if (object === undefined) return [{ ...common, name: `${form}_submit`, does: 'run', label: humanized(form) }];
  return [
    { ...common, name: `${form}_create`, does: 'create', label: `New ${humanized(object).toLowerCase()}` },
    { ...common, name: `${form}_update`, does: 'update', label: `Edit ${humanized(object).toLowerCase()}` },
  ];
}

export function withNewForm(model: Model, form: Form): Model {
  const parts = [form, ...actionsOf(form)];
  for (const { kind, name } of parts) model.unused(kind, name);
  return model.with(...parts);
}

export const dimensionOf = (reach: Reach, { object }: Form, name: string | undefined): Dimension | undefined =>
  object === undefined || name === undefined ? undefined : reach.object(object)?.find(name);

/** The field on this dimension. A lookup then picks from the object that the dimension refers to. */
export function wired(field: FormField, form: Form, dimension: string, reach: Reach): FormField {
  const target =
    field.type === 'lookup' ? reach.target(dimensionOf(reach, form, dimension)?.targetId)?.name : undefined;
  const moved = target === undefined || target === field.object ? {} : { object: target, display: '', where: {} };
  return changed(field, { dimension: dimension.normalize(), ...moved });
}

export function usualField({ name, type, targetId, stored }: Dimension, reach: Reach): FormField {
  return changed<FormField>(
    { name, type: USUAL_FIELD[type], dimension: name },
    {
      help: stored.description,
      object: reach.target(targetId)?.name,
    },
  );
}

/** The form with this field in its old place, or else last, or before another and in that one's section. */
export function withField(form: Form, field: FormField, before?: string): Form {
  const section = before === undefined ? field.section : pick(form.fields, 'field', before).section;
  return { ...form, fields: placed(form.fields, changed(field, { section }), 'field', before) };
}

/** The model with one of its fields changed. */
export function changingField(
  model: Model,
  ref: { readonly form: string; readonly field: string },
  change: (field: FormField, form: Form) => FormField,
): Model {
  const form = model.get('form', ref.form);
  return model.with(withField(form, change(pick(form.fields, 'field', ref.field), form)));
}

/** The hint after a change to a form's fields: what a new record would still lack. */
export function hintFor(form: Form, reach: Reach): string | undefined {
  const dimensions = form.object === undefined ? [] : (reach.object(form.object)?.dimensions ?? []);
  const lacking = dimensions.filter(
    ({ name, required }) => required && !form.fields.some(({ dimension }) => dimension === name),
  );
  if (lacking.length === 0) return undefined;
  return `A new record needs ${lacking.map(({ name }) => name).join(', ')}: add them with form_field_add.`;
}
