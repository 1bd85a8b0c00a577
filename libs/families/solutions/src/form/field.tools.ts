import { Doc, IsOneOf, IsShape, namesIn, quote, Refusal } from '@remit/kernel';
import { StagedEdit, StagedTool, type Edited, type Params } from '../edit/staged-tool.js';
import { changed, pick, unusedName, type Model } from '../model/model.js';
import { IsEdit, MaybeText, Name } from '../model/options.js';
import { templatesIn, under } from '../model/templates.js';
import type { World } from '../model/world.js';
import { planOf, readBy } from '../workflow/plan.js';
import { FIELD_TYPES, FITS, fits, type FieldType } from './field-types.js';
import { FieldOptions, FieldProperties, FieldRef, type FormField } from './form.shapes.js';
import { changingField, dimensionOf, hintFor, wired, withField } from './forms.js';

class AddField extends FieldOptions {
  @IsEdit() readonly edit!: string;
  @Name('The form.') readonly form!: string;
  @Name('Its name.') readonly name!: string;
  @Doc('Its type.') @IsOneOf(FIELD_TYPES) readonly type!: FieldType;
  @MaybeText('Wire it to this. Default: a fitting dimension of its name.') readonly dimension?: string;
  @MaybeText('Its section.') readonly section?: string;
  @MaybeText('The field that it comes before. Default: last.') readonly before?: string;
}

@StagedEdit({
  name: 'form_field_add',
  summary: 'Add a field to a form. One that is wired to no dimension is only input to workflows.',
  input: AddField,
  refuses: ['taken'],
  example: { form: 'invoice', name: 'remark', type: 'textarea', label: 'Anything else?' },
})
export class AddFieldTool extends StagedTool<AddField> {
  protected edit(
    model: Model,
    { form: formName, name, type, before, ...options }: Params<AddField>,
    { reach }: World,
  ): Edited {
    const form = model.get('form', formName);
    const bare = changed<FormField>({ name: unusedName(form.fields, 'field', name), type }, options);
    const namesake = dimensionOf(reach, form, bare.name);
    const free =
      namesake && fits(type, namesake.type) && !form.fields.some(({ dimension }) => dimension === namesake.name);
    const dimension = options.dimension ?? (free ? namesake.name : '');
    const next = withField(form, wired(bare, form, dimension, reach), before);
    const unwired = form.object !== undefined && dimension === '';
    return {
      model: model.with(next),
      next: unwired ? 'Its value is stored nowhere yet: wire it with form_field_wire.' : hintFor(next, reach),
    };
  }
}

class SetField extends FieldRef {
  @Doc('All of them, as form_field_show returns them.') @IsShape(FieldProperties) readonly properties!: FieldProperties;
}

@StagedEdit({
  name: 'form_field_set',
  summary: "Replace all of a field's properties. form_field_configure changes only some.",
  input: SetField,
  example: { form: 'invoice', field: 'amount', properties: { type: 'money', dimension: 'amount', label: 'Net' } },
})
export class SetFieldTool extends StagedTool<SetField> {
  protected edit(model: Model, { properties, ...ref }: Params<SetField>): Edited {
    const { type } = properties;
    return {
      model: changingField(model, ref, ({ name, section }) => changed<FormField>({ name, section, type }, properties)),
    };
  }
}

class ConfigureField extends FieldOptions {
  @IsEdit() readonly edit!: string;
  @Name('The form.') readonly form!: string;
  @Name('The field.') readonly field!: string;
}

@StagedEdit({
  name: 'form_field_configure',
  summary: "Change some of a field's options. An empty value clears one.",
  input: ConfigureField,
  example: { form: 'invoice', field: 'amount', required: true, validation: { min: 0 } },
})
export class ConfigureFieldTool extends StagedTool<ConfigureField> {
  protected edit(model: Model, { form, field, ...options }: Params<ConfigureField>): Edited {
    return { model: changingField(model, { form, field }, (old) => changed(old, options)) };
  }
}

class MoveField extends FieldRef {
  @MaybeText("The field that it is to come before, in that one's section. Default: last.") readonly before?: string;
  @MaybeText('Or the section that it is to end. Empty is the part above all sections.') readonly section?: string;
}

@StagedEdit({
  name: 'form_field_move',
  summary: 'Move a field to another place or section.',
  input: MoveField,
  example: { form: 'invoice', field: 'status', before: 'amount' },
})
export class MoveFieldTool extends StagedTool<MoveField> {
  protected edit(model: Model, { form: formName, field: name, before, ...place }: Params<MoveField>): Edited {
    const form = model.get('form', formName);
    const field = pick(form.fields, 'field', name);
    const others = { ...form, fields: form.fields.filter((other) => other !== field) };
    return { model: model.with(withField(others, changed(field, place), before)) };
  }
}

function mentions({ visible_when = {}, validation, where }: FormField): string[] {
  const rule = validation?.rule ?? {};
  return [...namesIn(visible_when), ...namesIn(rule), ...under('input', templatesIn([visible_when, rule, where]))];
}

@StagedEdit({
  name: 'form_field_remove',
  summary: 'Remove a field from a form. Refused while another field or a workflow refers to it.',
  input: FieldRef,
  refuses: ['in_use'],
  example: { form: 'invoice', field: 'note' },
})
export class RemoveFieldTool extends StagedTool<FieldRef> {
  protected edit(model: Model, ref: Params<FieldRef>, { reach }: World): Edited {
    const form = model.get('form', ref.form);
    const { name } = pick(form.fields, 'field', ref.field);
    const next = { ...form, fields: form.fields.filter((other) => other.name !== name) };
    const actions = model.all('action').filter((action) => action.form === form.name);
    const steps = actions
      .flatMap((action) => planOf(model, action))
      .filter(({ step }) => readBy(step).includes(`input.${name}`));
    const users = new Set([
      ...next.fields.filter((other) => mentions(other).includes(name)).map((other) => `the field ${quote(other.name)}`),
      ...steps.map(({ step, workflow }) => `the step ${quote(step.name)} of the workflow ${quote(workflow)}`),
    ]);
    if (users.size === 0) return { model: model.with(next), next: hintFor(next, reach) };
    throw new Refusal(
      'in_use',
      `The field ${quote(name)} is used by ${[...users].join(', ')}. Change that first, or make the field hidden.`,
    );
  }
}

class ReplaceField extends FieldRef {
  @Doc('Its new type.') @IsOneOf(FIELD_TYPES) readonly type!: FieldType;
}

@StagedEdit({
  name: 'form_field_replace',
  summary: 'Put a field of another type in the same place. The wiring, default and validation stay where they fit.',
  input: ReplaceField,
  example: { form: 'invoice', field: 'amount', type: 'money' },
})
export class ReplaceFieldTool extends StagedTool<ReplaceField> {
  protected edit(model: Model, { type, ...ref }: Params<ReplaceField>, { reach }: World): Edited {
    let next: string | undefined;
    const replace = changingField(model, ref, (old, form) => {
      const dimension = dimensionOf(reach, form, old.dimension);
      const stays = dimension ? fits(type, dimension.type) : FITS[type][0] === FITS[old.type][0];
      if (dimension && !stays)
        next = `A ${type} field does not fit ${dimension.name}, so it is unwired. Use form_field_wire.`;
      return changed(old, {
        type,
        ...(!stays && { dimension: '', default: '', validation: {} }),
        ...(type !== 'lookup' && { object: '', display: '', where: {} }),
        ...(type !== 'select' && type !== 'radio' && { options: [] }),
      });
    });
    return { model: replace, next };
  }
}
