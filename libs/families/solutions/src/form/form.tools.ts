import { StagedEdit, StagedTool, type Edited, type Params } from '../edit/staged-tool.js';
import { changed, pick, placed, unusedName, type Model } from '../model/model.js';
import { IsEdit, MaybeNames, MaybeText, Name, Text } from '../model/options.js';
import { objectIn, type World } from '../model/world.js';
import { FormRef, FormSettings, type Form, type Section } from './form.shapes.js';
import { actionsOf, withNewForm } from './forms.js';

class CreateForm extends FormSettings {
  @IsEdit() readonly edit!: string;
  @Name('Its name.') readonly name!: string;
  @MaybeText('The object whose records it creates and changes.') readonly object?: string;
}

@StagedEdit({
  name: 'form_create',
  summary: 'Add an empty form, and the actions that submit it. Without an object it only gives input to a workflow.',
  input: CreateForm,
  refuses: ['taken'],
  example: { name: 'quick_invoice', object: 'invoice' },
})
export class CreateFormTool extends StagedTool<CreateForm> {
  protected edit(model: Model, { name, object, ...settings }: Params<CreateForm>, { reach }: World): Edited {
    const empty: Form = { kind: 'form', name: model.unused('form', name), sections: [], fields: [] };
    const form = changed(empty, { ...settings, object: object && objectIn(reach, object).name });
    const actions = actionsOf(form).map((action) => action.name);
    return {
      model: withNewForm(model, form),
      next: `Add fields with form_field_add. Its actions are ${actions.join(' and ')}.`,
    };
  }
}

class SetForm extends FormSettings {
  @IsEdit() readonly edit!: string;
  @Name('The form.') readonly form!: string;
}

@StagedEdit({
  name: 'form_set',
  summary: "Change a form's title, layout, or what happens once it is submitted. An empty text clears one.",
  input: SetForm,
  example: { form: 'invoice', submit_label: 'Book it', layout: 'one_column' },
})
export class SetFormTool extends StagedTool<SetForm> {
  protected edit(model: Model, { form, ...settings }: Params<SetForm>): Edited {
    return { model: model.with(changed(model.get('form', form), settings)) };
  }
}

class AddSection extends FormRef {
  @Name('Its name.') readonly name!: string;
  @MaybeText('Its heading. Default: from its name.') readonly title?: string;
  @MaybeText('A line under the heading.', 1000) readonly description?: string;
  @MaybeNames('Fields to move into it.', 300) readonly fields?: readonly string[];
  @MaybeText('The section that it comes before. Default: last.') readonly before?: string;
}

@StagedEdit({
  name: 'form_section_add',
  summary: 'Add a section to a form, or change the one of that name. A section without fields is not shown.',
  input: AddSection,
  example: { form: 'invoice', name: 'payment', fields: ['amount', 'status'] },
})
export class AddSectionTool extends StagedTool<AddSection> {
  protected edit(model: Model, { form: formName, name, fields = [], before, ...texts }: Params<AddSection>): Edited {
    const form = model.get('form', formName);
    const old = form.sections.find((other) => other.name === name.normalize());
    const section = changed<Section>(old ?? { name: unusedName([], 'section', name) }, texts);
    const moved = [...new Set(fields.map((field) => pick(form.fields, 'field', field)))];
    const next = {
      ...{ ...form, sections: placed(form.sections, section, 'section', before) },
      fields: [
        ...form.fields.filter((field) => !moved.includes(field)),
        ...moved.map((field) => ({ ...field, section: section.name })),
      ],
    };
    return { model: model.with(next), next: 'Put fields in it with form_field_add or form_field_move.' };
  }
}

class AttachWorkflow extends FormRef {
  @Text('The workflow. Empty detaches it.') readonly workflow!: string;
}

@StagedEdit({
  name: 'form_workflow_attach',
  summary: 'Run a workflow each time that a form is submitted, after its record is saved.',
  input: AttachWorkflow,
  example: { form: 'invoice', workflow: 'mark_paid' },
})
export class AttachWorkflowTool extends StagedTool<AttachWorkflow> {
  protected edit(model: Model, { form, workflow }: Params<AttachWorkflow>): Edited {
    return { model: model.with(changed(model.get('form', form), { workflow })) };
  }
}
