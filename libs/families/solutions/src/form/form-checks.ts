import { namesIn, quote, Refusal } from '@remit/kernel';
import type { Field, ObjectModel } from '@remit/objects';
import { demand, lenient, type Inspection } from '../model/inspection.js';
import { choices, pick } from '../model/model.js';
import { objectIn } from '../model/world.js';
import { FIELD_TYPES, fits } from './field-types.js';
import { fromDefault, typed, wholly } from './field-values.js';
import type { Form, FormField, Validation } from './form.shapes.js';

const MOST_FIELDS = 300;

const invalid = (message: string): Refusal => new Refusal('invalid', message);

function checkWiring(form: Form, field: FormField, name: string, object: ObjectModel | undefined): void {
  demand(object, 'The form is bound to no object, so it has no dimensions to wire to.');
  const dimension = object.find(name);
  if (!dimension || !fits(field.type, dimension.type)) {
    const fitting = object.dimensions.filter(({ type }) => fits(field.type, type)).map((other) => other.name);
    const help = `Dimensions that fit a ${field.type} field: ${fitting.join(', ') || 'none'}.`;
    if (!dimension) throw invalid(`${object.name} has no dimension ${quote(name)}. ${help}`);
    const types = FIELD_TYPES.filter((type) => fits(type, dimension.type)).join(', ');
    throw invalid(
      `${object.name}.${name} has the type ${dimension.type}. ${help} Or use form_field_replace, with one of: ${types}.`,
    );
  }
  const twin = form.fields.find((other) => other !== field && other.dimension === name);
  if (twin) throw invalid(`The field ${quote(twin.name)} is wired to ${name} too. Remove one of them.`);
  const stranger = dimension.type === 'choice' && field.options?.find((option) => !dimension.options.includes(option));
  if (stranger) throw invalid(`${name} has no option ${quote(stranger)}.${choices(stranger, dimension.options)}`);
}

function checkLookup(form: Form, field: FormField, object: ObjectModel | undefined, inspection: Inspection): void {
  demand(field.object, 'A lookup needs an object to pick from. Wire it to a reference, or use form_lookup_add.');
  const target = objectIn(inspection.world.reach, field.object);
  const reference = field.dimension === undefined ? undefined : object?.find(field.dimension);
  demand(
    !reference || reference.targetId === target.id,
    `${String(field.dimension)} does not refer to ${target.name}.`,
  );
  if (field.display !== undefined) target.dimension(field.display, 'display');
  inspection.filterOn(target, field.where, { input: (name) => pick(form.fields, 'field', name) });
}

function checkValidation({ min, max, min_length, max_length, pattern }: Validation, { sqlType }: Field): void {
  demand(
    (min ?? max) === undefined || ['numeric', 'bigint'].includes(sqlType),
    'min and max are for numbers. Use a rule.',
  );
  demand(
    (min_length ?? max_length ?? pattern) === undefined || sqlType === 'text',
    'Lengths and patterns are for text.',
  );
  demand(
    (min ?? -Infinity) <= (max ?? Infinity) && (min_length ?? 0) <= (max_length ?? Infinity),
    'No value is within these limits.',
  );
  try {
    if (pattern !== undefined) wholly(new RegExp(pattern, 'u').source);
  } catch (error) {
    throw invalid(`pattern is no regular expression: ${String(error)}.`);
  }
}

function checkField(form: Form, field: FormField, object: ObjectModel | undefined, inspection: Inspection): void {
  const { type, dimension, validation, visible_when } = field;
  if (field.section !== undefined) pick(form.sections, 'section', field.section);
  if (dimension !== undefined) checkWiring(form, field, dimension, object);
  if (type === 'lookup') checkLookup(form, field, object, inspection);
  else
    demand(
      (field.object ?? field.display ?? field.where) === undefined,
      'Only a lookup takes object, display and where.',
    );

  const value = typed(form, field, object);
  if (type === 'select' || type === 'radio')
    demand(value.options.length > 0, 'It needs options, or a choice to be wired to.');
  else demand(!field.options, 'Only select and radio take options.');
  if (field.default !== undefined) {
    inspection.templates(field.default);
    lenient(value).read(fromDefault(value, field.default), 'default');
  }
  if (validation) checkValidation(validation, value);
  const sibling = (name: string): Field => typed(form, pick(form.fields, 'field', name), object);
  inspection.filter(validation?.rule, sibling, 'rule', { input: sibling });
  inspection.filter(visible_when, sibling, 'visible_when', { input: sibling });
  demand(!visible_when || !namesIn(visible_when).includes(field.name), 'visible_when cannot name the field itself.');
}

export function inspectForm(form: Form, inspection: Inspection): void {
  const { model, world } = inspection;
  const { workflow, next_screen } = form;
  const object = form.object === undefined ? undefined : objectIn(world.reach, form.object);
  demand(
    form.fields.length + form.sections.length <= MOST_FIELDS,
    `A form takes at most ${MOST_FIELDS} fields and sections.`,
  );
  if (workflow) inspection.at('workflow', () => inspection.about(model.get('workflow', workflow), form.object));
  if (next_screen) inspection.at('next_screen', () => inspection.about(model.get('screen', next_screen), form.object));
  for (const field of form.fields)
    inspection.at(`field ${field.name}`, () => checkField(form, field, object, inspection));
}
