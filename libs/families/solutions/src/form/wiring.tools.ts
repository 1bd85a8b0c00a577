import { quote, Refusal, type JsonObject } from '@remit/kernel';
import { StagedEdit, StagedTool, type Edited, type Params } from '../edit/staged-tool.js';
import { changed, pick, unusedName, type Model } from '../model/model.js';
import { renamed, type Naming } from '../model/naming.js';
import { MaybeFlag, MaybeMap, MaybeText, Name, Text } from '../model/options.js';
import { Dictionary } from '../model/storage.js';
import { objectIn, type World } from '../model/world.js';
import { FieldRef, FormRef, type Form, type FormField } from './form.shapes.js';
import { changingField, hintFor, wired, withField } from './forms.js';

class WireField extends FieldRef {
  @Text("A dimension of the form's object. Empty unwires it.") readonly dimension!: string;
}

@StagedEdit({
  name: 'form_field_wire',
  summary: 'Bind a field to a dimension of a fitting type, so that its value is stored there.',
  input: WireField,
  example: { form: 'invoice', field: 'note', dimension: 'note' },
})
export class WireFieldTool extends StagedTool<WireField> {
  protected edit(model: Model, { dimension, ...ref }: Params<WireField>, { reach }: World): Edited {
    const next = changingField(model, ref, (field, form) => wired(field, form, dimension, reach));
    return { model: next, next: hintFor(next.get('form', ref.form), reach) };
  }
}

class RemapField extends FieldRef {
  @Name('The dimension that takes the place of its present one.') readonly dimension!: string;
}

@StagedEdit({
  name: 'form_field_remap',
  summary:
    "Move a field's binding to another dimension, and with it every form, grid, screen and workflow that uses the old one. No record changes.",
  input: RemapField,
  example: { form: 'invoice', field: 'note', dimension: 'memo' },
})
export class RemapFieldTool extends StagedTool<RemapField> {
  protected edit(model: Model, input: Params<RemapField>, { reach }: World): Edited {
    const form = model.get('form', input.form);
    const old = pick(form.fields, 'field', input.field).dimension;
    if (old === undefined)
      throw new Refusal('invalid', `${quote(input.field)} is wired to nothing. Use form_field_wire.`);
    const [dictionary, dimension] = [Dictionary.of(reach), input.dimension.normalize()];
    const naming: Naming = {
      source: (name) => name,
      path: (source, path) =>
        dictionary.along(source, path, (object, name) =>
          object === form.object && name === old ? dimension : undefined,
        ),
    };
    const moved = model.parts.flatMap((part) => {
      const next = renamed(part, model, naming);
      return JSON.stringify(next) === JSON.stringify(part) ? [] : next;
    });
    return {
      model: changingField(model.with(...moved), input, (field) => wired(field, form, dimension, reach)),
      next: 'solution_edit_preview shows all that has followed.',
    };
  }
}

class AddLookup extends FormRef {
  @MaybeText('The reference that stores the choice.') readonly dimension?: string;
  @MaybeText('Or the object to pick from.') readonly object?: string;
  @MaybeText("The field's name. Default: the dimension's or the object's.") readonly name?: string;
  @MaybeText('Its label.') readonly label?: string;
  @MaybeFlag('It must be filled in.') readonly required?: boolean;
  @MaybeText('The dimension to show. Default: the first text.') readonly display?: string;
  @MaybeMap('A filter on the choices. A value may be another field, as "{{input.company}}".')
  readonly where?: JsonObject;
  @MaybeText('Its section.') readonly section?: string;
  @MaybeText('The field that it comes before.') readonly before?: string;
}

/** The one reference to an object that no field has yet. */
function freeReference(form: Form, target: string, { reach }: World): string | undefined {
  const { id } = objectIn(reach, target);
  const free = (form.object === undefined ? [] : objectIn(reach, form.object).dimensions)
    .filter(({ name, targetId }) => targetId === id && !form.fields.some(({ dimension }) => dimension === name))
    .map(({ name }) => name);
  if (free.length <= 1) return free[0];
  throw new Refusal('invalid', `Several dimensions refer to ${target}. Pass dimension: ${free.join(', ')}.`);
}

@StagedEdit({
  name: 'form_lookup_add',
  summary: 'Add a field that picks a record of another object.',
  input: AddLookup,
  refuses: ['taken'],
  example: { form: 'invoice', name: 'corrects', object: 'invoice', where: { status: { eq: 'paid' } } },
})
export class AddLookupTool extends StagedTool<AddLookup> {
  protected edit(model: Model, { form: formName, name, before, ...options }: Params<AddLookup>, world: World): Edited {
    const form = model.get('form', formName);
    const dimension = options.dimension ?? (options.object && freeReference(form, options.object, world));
    const source = dimension ?? options.object;
    if (!source) throw new Refusal('invalid', 'Pass dimension or object, to say what the lookup picks from.');
    const bare: FormField = { name: unusedName(form.fields, 'field', name ?? source), type: 'lookup' };
    const next = withField(form, changed(wired(bare, form, dimension ?? '', world.reach), options), before);
    return { model: model.with(next), next: hintFor(next, world.reach) };
  }
}
