import { Doc, IsListOf, Refusal } from '@remit/kernel';
import { ArrayMaxSize } from 'class-validator';
import { StagedEdit, StagedTool, type Edited, type Params } from '../edit/staged-tool.js';
import { relinked, usersOf } from '../model/links.js';
import { changed, keyOf, pick, placed, unusedName, type Model } from '../model/model.js';
import { EditRef, IsEdit, MaybeFlag, MaybeOneOf, MaybeText, Name } from '../model/options.js';
import {
  COMPONENT_TYPES,
  ComponentOptions,
  DrawerItem,
  SCREEN_LAYOUTS,
  ScreenRef,
  type Component,
  type ComponentType,
  type Screen,
} from './screen.shapes.js';

class SetScreen extends ScreenRef {
  @MaybeText('Its title.') readonly title?: string;
  @MaybeText('A line under the title.', 1000) readonly description?: string;
  @MaybeOneOf('Default: wide.', SCREEN_LAYOUTS) readonly layout?: Screen['layout'];
  @MaybeText('Makes it a screen about one record of this object.') readonly object?: string;
}

@StagedEdit({
  name: 'screen_set',
  summary: 'Create a screen, or change its title, layout or object.',
  input: SetScreen,
  example: { screen: 'overview', title: 'Overview' },
})
export class SetScreenTool extends StagedTool<SetScreen> {
  protected edit(model: Model, { screen: name, ...settings }: Params<SetScreen>): Edited {
    const old = model.find('screen', name);
    const screen: Screen = old ?? { kind: 'screen', name: model.unused('screen', name), components: [] };
    const next = old ? undefined : 'Fill it with screen_component_set, and list it with drawer_set.';
    return { model: model.with(changed(screen, settings)), next };
  }
}

class SetComponent extends ComponentOptions {
  @IsEdit() readonly edit!: string;
  @Name('The screen.') readonly screen!: string;
  @Name("The component's name.") readonly component!: string;
  @MaybeOneOf('Needed for a new one. Another type starts it afresh.', COMPONENT_TYPES) readonly type?: ComponentType;
  @MaybeText('The component that it comes before.') readonly before?: string;
  @MaybeFlag('Remove it.') readonly remove?: boolean;
}

@StagedEdit({
  name: 'screen_component_set',
  summary: 'Add, change, move or remove a component of a screen. An empty value clears an option.',
  input: SetComponent,
  example: {
    screen: 'invoice_list',
    component: 'total',
    type: 'metric',
    grid: 'invoice',
    function: 'sum',
    dimension: 'amount',
  },
})
export class SetComponentTool extends StagedTool<SetComponent> {
  protected edit(
    model: Model,
    { screen: screenName, component: name, before, remove, ...options }: Params<SetComponent>,
  ): Edited {
    const screen = model.get('screen', screenName);
    if (remove) {
      const gone = pick(screen.components, 'component', name);
      return { model: model.with({ ...screen, components: screen.components.filter((other) => other !== gone) }) };
    }
    const old = screen.components.find((other) => other.name === name.normalize());
    const type = options.type ?? old?.type;
    if (!type) throw new Refusal('invalid', `A new component needs a type: ${COMPONENT_TYPES.join(', ')}.`);
    const base: Component = old?.type === type ? old : { name: unusedName([], 'component', name), type };
    return {
      model: model.with({
        ...screen,
        components: placed(screen.components, changed(base, options), 'component', before),
      }),
    };
  }
}

class RenameScreen extends ScreenRef {
  @Name('Its new name.') readonly name!: string;
}

@StagedEdit({
  name: 'screen_rename',
  summary: 'Rename a screen. Every link to it follows.',
  input: RenameScreen,
  refuses: ['taken'],
  example: { screen: 'invoice_list', name: 'invoices' },
})
export class RenameScreenTool extends StagedTool<RenameScreen> {
  protected edit(model: Model, input: Params<RenameScreen>): Edited {
    const old = model.get('screen', input.screen);
    const name = model.without(old).unused('screen', input.name);
    const moved = model.without(old).with({ ...old, name });
    const followers = usersOf(moved, new Set([keyOf('screen', old.name)])).map((part) =>
      relinked(part, (kind, link) => (kind === 'screen' && link.normalize() === old.name ? name : link)),
    );
    return { model: moved.with(...followers) };
  }
}

@StagedEdit({
  name: 'screen_remove',
  summary: 'Remove a screen. Refused while something links to it.',
  input: ScreenRef,
  refuses: ['in_use'],
  example: { screen: 'invoice_detail' },
})
export class RemoveScreenTool extends StagedTool<ScreenRef> {
  protected edit(model: Model, { screen }: Params<ScreenRef>): Edited {
    return { model: model.without(model.get('screen', screen)) };
  }
}

class SetDrawer extends EditRef {
  @Doc('All of them, in order. The first is the start screen.')
  @IsListOf(DrawerItem)
  @ArrayMaxSize(200)
  readonly items!: readonly DrawerItem[];
}

@StagedEdit({
  name: 'drawer_set',
  summary: 'Set the left navigation. People are shown only the screens on which they may see something.',
  input: SetDrawer,
  example: { items: [{ screen: 'invoice_list', label: 'Invoices', icon: 'document' }] },
})
export class SetDrawerTool extends StagedTool<SetDrawer> {
  protected edit(model: Model, { items }: Params<SetDrawer>): Edited {
    return { model: model.with({ kind: 'drawer', name: 'navigation', items }) };
  }
}
