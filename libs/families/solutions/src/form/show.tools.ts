import { Doc, IsListOf, IsShape, Tool } from '@remit/kernel';
import type { Call, Handler } from '@remit/pipeline';
import { WorkingCopies } from '../edit/working-copies.js';
import { humanized, labelOf } from '../model/labels.js';
import { changed, pick } from '../model/model.js';
import { DesignRef, MaybeText, Name, Names, Text } from '../model/options.js';
import { inWords } from '../model/outline.js';
import { problemsIn } from '../model/problems.js';
import { FieldProperties } from './form.shapes.js';

const OF_THE_DESIGN = {
  effect: 'read',
  level: 'allow',
  permission: 'solutions:build',
  refuses: ['not_found', 'expired'],
} as const;

class ShowForm extends DesignRef {
  @Name('The form.') readonly form!: string;
}

class FieldSummary {
  @Text('Its name.') readonly name!: string;
  @Text('Its label.') readonly label!: string;
  @MaybeText('Its section.') readonly section?: string;
  @Text('Its type, wiring and rules.') readonly about!: string;
}

class FormSummary {
  @Text('Its name.') readonly name!: string;
  @Text('Its title.') readonly label!: string;
  @MaybeText('The object that it is bound to.') readonly object?: string;
  @Text('Its settings.') readonly about!: string;
  @Names('Its sections, in order.', 300) readonly sections!: readonly string[];
  @Doc('Its fields, in order.') @IsListOf(FieldSummary) readonly fields!: readonly FieldSummary[];
  @Doc('What a change to its object has broken.') @IsListOf({ type: 'string' }) readonly problems!: readonly string[];
}

@Tool({
  ...OF_THE_DESIGN,
  name: 'form_show',
  summary: "Summarize a form's sections and fields.",
  input: ShowForm,
  output: FormSummary,
  example: { solution: 'billing', form: 'invoice' },
})
export class ShowFormTool implements Handler<ShowForm, FormSummary> {
  constructor(private readonly copies: WorkingCopies) {}

  async run(input: ShowForm, call: Call): Promise<FormSummary> {
    const design = await this.copies.design(call, input);
    const form = design.model.get('form', input.form);
    const { sections, fields, object, ...settings } = form;
    const order = [undefined, ...sections.map(({ name }) => name)];
    return {
      ...{ name: form.name, label: labelOf(form), object, about: inWords(settings, []) },
      sections: sections.map(({ name }) => name),
      fields: fields
        .toSorted((a, b) => order.indexOf(a.section) - order.indexOf(b.section))
        .map(({ name, label = humanized(name), section, ...rest }) => ({
          name,
          label,
          section,
          about: inWords(rest, []),
        })),
      problems: problemsIn(design, undefined, [form]),
    };
  }
}

class ShowField extends ShowForm {
  @Name('The field.') readonly field!: string;
}

class ShownField {
  @Doc('What form_field_set takes.') @IsShape(FieldProperties) readonly properties!: FieldProperties;
}

@Tool({
  ...OF_THE_DESIGN,
  name: 'form_field_show',
  summary: "Get one field's editable properties.",
  input: ShowField,
  output: ShownField,
  example: { solution: 'billing', form: 'invoice', field: 'amount' },
})
export class ShowFieldTool implements Handler<ShowField, ShownField> {
  constructor(private readonly copies: WorkingCopies) {}

  async run(input: ShowField, call: Call): Promise<ShownField> {
    const { model } = await this.copies.design(call, input);
    const field = pick(model.get('form', input.form).fields, 'field', input.field);
    return { properties: changed(field, { name: '', section: '' }) };
  }
}
