import { Doc, IsAnyJson, IsId, IsListOf, IsMap, IsOneOf, namesIn, Refusal, Tool, type JsonObject } from '@remit/kernel';
import { pageOfRecords } from '@remit/objects';
import type { Call, Handler } from '@remit/pipeline';
import { IsBoolean, IsInt } from 'class-validator';
import { FIELD_TYPES, type FieldType } from '../form/field-types.js';
import { humanized, labelOf } from '../model/labels.js';
import { pick } from '../model/model.js';
import { Maybe, MaybeFlag, MaybeMap, MaybeNames, MaybeText, Name, Names, Text } from '../model/options.js';
import { templatesIn, under } from '../model/templates.js';
import { detailScreenOf } from '../screen/flow.js';
import type { Filling, OpenField } from './filling.js';
import { FOR_THE_RUNTIME, RecordVisitRef } from './runtime.shapes.js';
import { triggerOf, type Trigger } from './trigger.js';
import { Visits, type Visit } from './visit.js';

const CHOICES = 30;

class FillForm extends RecordVisitRef {
  @Name('The action that the form is for.') readonly action!: string;
  @MaybeMap('The values so far, by field.') readonly input?: JsonObject;
}

class ShownField {
  @Text('Its name.') readonly name!: string;
  @Text('Its label.') readonly label!: string;
  @Doc('Its type.') @IsOneOf(FIELD_TYPES) readonly type!: FieldType;
  @Doc('Its value at first.') @IsAnyJson() readonly initial!: unknown;
  @Doc('Whether it must be filled in.') @IsBoolean() readonly required!: boolean;
  @Doc('Whether you can change it.') @IsBoolean() readonly editable!: boolean;
  @MaybeFlag('As wide as the form.') readonly wide?: boolean;
  @MaybeText('A line of help.', 500) readonly help?: string;
  @MaybeText('The dimension that stores it.') readonly dimension?: string;
  @Names('What to choose from.', 1000) readonly options!: readonly string[];
  @MaybeNames('For a lookup: the fields that its choices depend on.') readonly after?: readonly string[];
}

class ShownSection {
  @MaybeText('Its heading.') readonly title?: string;
  @MaybeText('A line under it.', 1000) readonly description?: string;
  @Doc('Its fields.') @IsListOf(ShownField) readonly fields!: readonly ShownField[];
}

class ShownForm {
  @Text('Its title.') readonly title!: string;
  @MaybeText('A text above the fields.', 2000) readonly description?: string;
  @Doc('Its number of columns.') @IsInt() readonly columns!: number;
  @Text("Its button's label.") readonly submit_label!: string;
  @MaybeText('What to say once it is submitted.', 500) readonly success_message?: string;
  @MaybeText('The screen to open then.') readonly next_screen?: string;
  @Maybe("The record's version.", IsInt()) readonly version?: number;
  @Doc('Its sections.') @IsListOf(ShownSection) readonly sections!: readonly ShownSection[];
  @Names('The fields whose values decide which others are shown.', 300) readonly deciding!: readonly string[];
  @Names('The fields that are not shown, given the input.', 300) readonly concealed!: readonly string[];
  @Doc('What is wrong with the input, by field.') @IsMap({ type: 'string' }) readonly errors!: Readonly<
    Record<string, string>
  >;
}

const inputsIn = (filter: JsonObject | undefined): string[] => under('input', templatesIn(filter));

function shown({
  name,
  label = humanized(name),
  type,
  initial,
  required,
  editable,
  wide,
  help,
  dimension,
  value,
  where,
}: OpenField): ShownField {
  return {
    name,
    label,
    type,
    initial,
    required,
    editable,
    wide,
    help,
    dimension,
    options: value.options,
    after: where && inputsIn(where),
  };
}

async function withForm(visit: Visit, call: Call, input: FillForm): Promise<Trigger & { filling: Filling }> {
  const { filling, ...trigger } = await triggerOf(visit, call, input);
  if (!filling) throw new Refusal('invalid', `The action ${trigger.action.name} has no form.`);
  return { ...trigger, filling };
}

@Tool({
  ...FOR_THE_RUNTIME,
  name: 'runtime_form',
  summary: "Get an action's form as you meet it, and check input by the very rules that action_dispatch enforces.",
  input: FillForm,
  output: ShownForm,
  refuses: ['not_found', 'stale'],
  example: { solution: 'billing', action: 'invoice_create', input: { amount: 'much' } },
})
export class FillFormTool implements Handler<FillForm, ShownForm> {
  constructor(private readonly visits: Visits) {}

  async run(input: FillForm, call: Call): Promise<ShownForm> {
    const visit = await this.visits.open(call, input);
    const { action, record, filling } = await withForm(visit, call, input);
    const { form, fields } = filling;
    const { concealed, errors } = await filling.judge(input.input ?? {});
    const sections = [undefined, ...form.sections].map((section) => ({
      ...{ title: section && (section.title ?? humanized(section.name)), description: section?.description },
      fields: fields.filter((field) => !field.hidden && field.section === section?.name).map(shown),
    }));
    return {
      ...{
        title: form.title ?? labelOf(action),
        description: form.description,
        columns: form.layout === 'one_column' ? 1 : 2,
      },
      submit_label: form.submit_label ?? (action.does === 'run' ? 'Submit' : 'Save'),
      ...{
        success_message: form.success_message,
        next_screen: form.next_screen ?? detailScreenOf(visit.model, form.object),
      },
      ...{
        version: record?.version,
        sections: sections.filter((section) => section.fields.length > 0),
        concealed,
        errors,
      },
      deciding: [
        ...new Set(fields.flatMap(({ visible_when = {} }) => [...namesIn(visible_when), ...inputsIn(visible_when)])),
      ],
    };
  }
}

class LookUp extends FillForm {
  @Name('The lookup field.') readonly field!: string;
  @MaybeText('Words that must all occur.', 500) readonly keyword?: string;
  @Maybe('The present choice, which is listed in any case.', IsId()) readonly chosen?: string;
}

class Choice {
  @Doc("The record's id.") @IsId() readonly id!: string;
  @Text('What it is called.') readonly label!: string;
}

class Choices {
  @Doc(`The first ${CHOICES}, by label.`) @IsListOf(Choice) readonly items!: readonly Choice[];
}

@Tool({
  ...FOR_THE_RUNTIME,
  name: 'runtime_lookup',
  summary: "Search the choices of a form's lookup.",
  input: LookUp,
  output: Choices,
  refuses: ['not_found', 'stale'],
  example: { solution: 'billing', action: 'invoice_create', field: 'corrects', keyword: 'INV' },
})
export class LookUpTool implements Handler<LookUp, Choices> {
  constructor(private readonly visits: Visits) {}

  async run(input: LookUp, call: Call): Promise<Choices> {
    const visit = await this.visits.open(call, input);
    const { filling } = await withForm(visit, call, input);
    const field = pick(
      filling.fields.filter(({ type }) => type === 'lookup'),
      'lookup',
      input.field,
    );
    const target = visit.reach.object(field.object ?? '');
    if (!target) return { items: [] };
    const by = target.find(field.display ?? '')?.name ?? target.title?.name ?? 'id';
    const search = async (where: JsonObject, keyword?: string): Promise<Choice[]> => {
      const view = visit.view(target, { where, dimensions: [by] });
      const { items } = await pageOfRecords(call, view, { keyword, sort: [by], page: 1, per_page: CHOICES });
      return items.map(({ id, values: { [by]: label } }) => ({
        id,
        label: typeof label === 'string' || typeof label === 'number' ? String(label) : id,
      }));
    };
    const { values } = await filling.judge(input.input ?? {});
    const found = await search(filling.choicesOf(field, values), input.keyword);
    const listed = input.chosen === undefined || found.some(({ id }) => id === input.chosen);
    return { items: listed ? found : [...found, ...(await search({ id: { eq: input.chosen } }))] };
  }
}
