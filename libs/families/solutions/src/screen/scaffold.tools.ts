import type { ObjectModel, Reach } from '@remit/objects';
import { ArrayMinSize } from 'class-validator';
import { StagedEdit, StagedTool, type Edited, type Params } from '../edit/staged-tool.js';
import { actionsOf, usualField } from '../form/forms.js';
import type { Form } from '../form/form.shapes.js';
import { demand } from '../model/inspection.js';
import { humanized, plural } from '../model/labels.js';
import type { Model, Part } from '../model/model.js';
import { sourceOf } from '../model/naming.js';
import { EditRef, Name, Names } from '../model/options.js';
import { objectIn, type World } from '../model/world.js';
import type { Component, Screen } from './screen.shapes.js';

const COLUMNS = 7;

const titleOf = ({ name, whole }: ObjectModel): string => whole.definition.label ?? plural(humanized(name));

/** The model with those of the parts that it lacks. What is there already stays as its author left it. */
function completed(model: Model, parts: readonly Part[], object: string): Model {
  for (const { kind, name } of parts) {
    const old = model.find(kind, name);
    const about =
      old &&
      ('source' in old
        ? old.source
        : 'grid' in old
          ? sourceOf({ name, type: 'grid_view', view: name }, model)
          : 'object' in old
            ? old.object
            : undefined);
    demand(
      about === undefined || about === object,
      `The ${kind} ${name} is about ${String(about)}, and not ${object}. Remove it first.`,
    );
  }
  return model.with(...parts.filter(({ kind, name }) => !model.find(kind, name)));
}

function withCrud(model: Model, object: ObjectModel, reach: Reach): Model {
  const { name, dimensions, title } = object;
  const form: Form = {
    kind: 'form',
    name,
    object: name,
    sections: [],
    fields: dimensions.map((of) => usualField(of, reach)),
  };
  const listed = new Set([...(title ? [title] : []), ...dimensions.filter(({ type }) => type !== 'json')]);
  const columns = [...listed].slice(0, COLUMNS).map((dimension) => dimension.name);
  const parts: Part[] = [
    ...[form, ...actionsOf(form)],
    { kind: 'action', name: `${name}_archive`, does: 'archive', label: 'Archive', object: name },
    { kind: 'grid', name, source: name },
    {
      kind: 'view',
      name,
      grid: name,
      title: titleOf(object),
      columns,
      row_actions: [`${name}_update`, `${name}_archive`],
    },
  ];
  return completed(model, parts, name);
}

class SetUpCrud extends EditRef {
  @Name('The object.') readonly object!: string;
}

@StagedEdit({
  name: 'object_crud_setup',
  summary:
    "Add a form with lookups, a grid and a grid view, each under the object's name, and the actions <object>_create, " +
    '_update and _archive. What exists stays.',
  input: SetUpCrud,
  example: { object: 'invoice' },
})
export class SetUpCrudTool extends StagedTool<SetUpCrud> {
  protected edit(model: Model, { object }: Params<SetUpCrud>, { reach }: World): Edited {
    return {
      model: withCrud(model, objectIn(reach, object), reach),
      next: 'Refine the form with form_field_configure, and make its screens with screenflow_generate.',
    };
  }
}

/** A list of each of these objects' records that refer to the one on the screen. */
function relatedLists({ id }: ObjectModel, among: readonly ObjectModel[]): Component[] {
  return among.flatMap((holder) => {
    const references = holder.dimensions.filter(({ targetId }) => targetId === id);
    return references.map(({ name: link }): Component => {
      const title = references.length > 1 ? `${titleOf(holder)} (${humanized(link)})` : undefined;
      return { name: `${holder.name}_by_${link}`, type: 'grid_view', view: holder.name, link, title };
    });
  });
}

function screensOf(object: ObjectModel, among: readonly ObjectModel[]): Screen[] {
  const { name } = object;
  const detail: Component[] = [
    { name: 'edit', type: 'button', title: 'Edit', opens: `${name}_edit` },
    { name: 'archive', type: 'button', action: `${name}_archive` },
    { name: 'detail', type: 'detail' },
    ...relatedLists(object, among).slice(0, 10),
  ];
  const [kind, title] = ['screen', humanized(name)] as const;
  return [
    {
      kind,
      name: `${name}_list`,
      title: titleOf(object),
      components: [{ name: 'list', type: 'grid_view', view: name }],
    },
    { kind, name: `${name}_detail`, title, object: name, components: detail },
    {
      kind,
      name: `${name}_edit`,
      title,
      object: name,
      layout: 'narrow',
      components: [{ name: 'form', type: 'form', form: name }],
    },
  ];
}

class GenerateScreens extends EditRef {
  @Names('The objects.') @ArrayMinSize(1) readonly objects!: readonly string[];
}

@StagedEdit({
  name: 'screenflow_generate',
  summary:
    'Do object_crud_setup for each object, and add the screens <object>_list, _detail and _edit, lists of related ' +
    'records, and the navigation. What exists stays.',
  input: GenerateScreens,
  example: { objects: ['invoice'] },
})
export class GenerateScreensTool extends StagedTool<GenerateScreens> {
  protected edit(first: Model, input: Params<GenerateScreens>, { reach }: World): Edited {
    const objects = [...new Set(input.objects.map((name) => objectIn(reach, name)))];
    const items = [...(first.find('drawer', 'navigation')?.items ?? [])];
    let model = first;
    for (const object of objects) {
      const { name } = object;
      model = completed(withCrud(model, object, reach), screensOf(object, objects), name);
      model = model.with({ new_screen: `${name}_edit`, ...model.get('view', name) });
      if (!items.some(({ screen }) => screen === `${name}_list`)) items.push({ screen: `${name}_list` });
    }
    return {
      model: model.with({ kind: 'drawer', name: 'navigation', items }),
      next: 'It can be committed as it is. For a dashboard, use screen_set, screen_component_set and drawer_set.',
    };
  }
}
