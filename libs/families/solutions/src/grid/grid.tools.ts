import { quote, Refusal } from '@remit/kernel';
import { StagedEdit, StagedTool, type Edited, type Params } from '../edit/staged-tool.js';
import { changed, type Model } from '../model/model.js';
import { EditRef, IsEdit, MaybeFlag, MaybeText, Name, Names } from '../model/options.js';
import { groupIn, sourceIn, type World } from '../model/world.js';
import { GridQuery, Selection, ViewOptions, ViewRef, type Grid, type GridView } from './grid.shapes.js';

export function sourceNamed({ object, view }: GridQuery): string {
  const name = object ?? view;
  if (name !== undefined && (object === undefined || view === undefined)) return name;
  throw new Refusal('invalid', 'Pass either object or view.');
}

class CreateGrid extends GridQuery {
  @IsEdit() readonly edit!: string;
  @Name('Its name.') readonly name!: string;
  @MaybeFlag('Replace the columns, sort and filter of the grid of this name.') readonly replace?: boolean;
}

@StagedEdit({
  name: 'grid_create',
  summary:
    "Add a grid: the query behind grid views, metrics and charts. It always runs under its reader's permissions.",
  input: CreateGrid,
  refuses: ['taken'],
  example: { name: 'open_invoices', object: 'invoice', where: { status: { eq: 'open' } } },
})
export class CreateGridTool extends StagedTool<CreateGrid> {
  protected edit(model: Model, input: Params<CreateGrid>, { reach }: World): Edited {
    const { name, replace, columns, sort, where } = input;
    const source = sourceIn(reach, sourceNamed(input)).name;
    const grid: Grid = replace ? model.get('grid', name) : { kind: 'grid', name: model.unused('grid', name), source };
    if (grid.source !== source) {
      throw new Refusal('invalid', `The grid ${quote(name)} reads ${grid.source}. Make another, and use grid_attach.`);
    }
    return {
      model: model.with(changed(grid, { columns, sort, where })),
      next: 'Give it columns for people with grid_view_create.',
    };
  }
}

class SetGridPermissions extends EditRef {
  @Name('The grid.') readonly grid!: string;
  @Names('The groups that see it. With none, everyone does.') readonly groups!: readonly string[];
}

@StagedEdit({
  name: 'grid_permissions_set',
  summary: "Say which groups see a grid and all that is made from it. Its object's permissions hold as well.",
  level: 'ask',
  input: SetGridPermissions,
  example: { grid: 'invoice', groups: ['finance'] },
})
export class SetGridPermissionsTool extends StagedTool<SetGridPermissions> {
  protected edit(model: Model, { grid, groups }: Params<SetGridPermissions>, world: World): Edited {
    return {
      model: model.with(changed(model.get('grid', grid), { groups: groups.map((group) => groupIn(world, group)) })),
    };
  }
}

class CreateView extends Selection {
  @IsEdit() readonly edit!: string;
  @Name('The grid.') readonly grid!: string;
  @MaybeText("Its name. Default: the grid's.", 100) readonly name?: string;
  @MaybeText('Its title.') readonly title?: string;
}

@StagedEdit({
  name: 'grid_view_create',
  summary: "Add a grid view: columns, a sort and a further filter over a grid. What is left out is the grid's.",
  input: CreateView,
  refuses: ['taken'],
  example: { grid: 'invoice', name: 'largest', columns: ['number', 'amount'], sort: ['-amount'] },
})
export class CreateViewTool extends StagedTool<CreateView> {
  protected edit(model: Model, { grid, name = grid, ...selection }: Params<CreateView>): Edited {
    const view: GridView = { kind: 'view', name: model.unused('view', name), grid: model.get('grid', grid).name };
    return { model: model.with(changed(view, selection)), next: 'Put it on a screen with screen_component_set.' };
  }
}

class SetView extends Selection {
  @IsEdit() readonly edit!: string;
  @Name('The grid view.') readonly view!: string;
}

@StagedEdit({
  name: 'grid_view_set',
  summary: "Change a grid view's columns, sort or filter. An empty value clears one.",
  input: SetView,
  example: { view: 'invoice', columns: ['number', 'status'] },
})
export class SetViewTool extends StagedTool<SetView> {
  protected edit(model: Model, { view, ...selection }: Params<SetView>): Edited {
    return { model: model.with(changed(model.get('view', view), selection)) };
  }
}

class ConfigureView extends ViewOptions {
  @IsEdit() readonly edit!: string;
  @Name('The grid view.') readonly view!: string;
}

@StagedEdit({
  name: 'grid_view_configure',
  summary: "Change a grid view's page size, search, export, row actions or links.",
  input: ConfigureView,
  example: { view: 'invoice', page_size: 50, export: false },
})
export class ConfigureViewTool extends StagedTool<ConfigureView> {
  protected edit(model: Model, { view, ...options }: Params<ConfigureView>): Edited {
    return { model: model.with(changed(model.get('view', view), options)) };
  }
}

@StagedEdit({
  name: 'grid_view_remove',
  summary: 'Remove a grid view. Refused while a screen shows it.',
  input: ViewRef,
  refuses: ['in_use'],
  example: { view: 'spare' },
})
export class RemoveViewTool extends StagedTool<ViewRef> {
  protected edit(model: Model, { view }: Params<ViewRef>): Edited {
    return { model: model.without(model.get('view', view)) };
  }
}

class AttachGrid extends ViewRef {
  @Name('The grid that it is to read.') readonly grid!: string;
}

@StagedEdit({
  name: 'grid_attach',
  summary: 'Point a grid view at another grid, which must have its columns.',
  input: AttachGrid,
  example: { grid: 'invoice', view: 'spare' },
})
export class AttachGridTool extends StagedTool<AttachGrid> {
  protected edit(model: Model, { view, grid }: Params<AttachGrid>): Edited {
    return { model: model.with({ ...model.get('view', view), grid: model.get('grid', grid).name }) };
  }
}
