import { Doc, IsId, IsListOf, IsOneOf, PageOf, pageOf, Tool } from '@remit/kernel';
import type { Call, Handler } from '@remit/pipeline';
import { WorkingCopies } from '../edit/working-copies.js';
import { labelOf } from '../model/labels.js';
import type { Model } from '../model/model.js';
import { Maybe, MaybeText, Names, SearchInSolution, Text } from '../model/options.js';
import { inWords } from '../model/outline.js';
import { openedBy } from './flow.js';
import { COMPONENT_TYPES, DrawerItem, type ComponentType, type Screen } from './screen.shapes.js';

class MapScreens extends SearchInSolution {
  @Maybe('Your open edit, to see what it has staged.', IsId()) readonly edit?: string;
}

class ComponentSummary {
  @Text('Its name.') readonly name!: string;
  @Doc('Its type.') @IsOneOf(COMPONENT_TYPES) readonly type!: ComponentType;
  @Text('Its options.') readonly about!: string;
}

class ScreenSummary {
  @Text('Its name.') readonly name!: string;
  @Text('Its title.') readonly label!: string;
  @MaybeText('The object of its record.') readonly object?: string;
  @Doc('In order.') @IsListOf(ComponentSummary) readonly components!: readonly ComponentSummary[];
  @Names('The screens that it leads to.') readonly links!: readonly string[];
}

class ScreenMap extends PageOf(ScreenSummary) {
  @Doc('The navigation.') @IsListOf(DrawerItem) readonly drawer!: readonly DrawerItem[];
}

function linksFrom({ components }: Screen, model: Model): string[] {
  const links = components.flatMap(({ opens, view: viewName, form }) => {
    const view = model.find('view', viewName);
    return [opens, view && openedBy(view, model), view?.new_screen, model.find('form', form)?.next_screen];
  });
  return [...new Set(links.filter((link) => link !== undefined))];
}

@Tool({
  name: 'screenflow_map',
  summary: "Map a solution's screens: their components, their links, and the navigation.",
  effect: 'read',
  level: 'allow',
  permission: 'solutions:build',
  input: MapScreens,
  output: ScreenMap,
  refuses: ['not_found', 'expired'],
  example: { solution: 'billing' },
})
export class MapScreensTool implements Handler<MapScreens, ScreenMap> {
  constructor(private readonly copies: WorkingCopies) {}

  async run(input: MapScreens, call: Call): Promise<ScreenMap> {
    const { model } = await this.copies.design(call, input);
    const page = pageOf(model.all('screen'), input, (screen) => `${screen.name} ${labelOf(screen)}`);
    const items = page.items.map((screen) => ({
      ...{ name: screen.name, label: labelOf(screen), object: screen.object, links: linksFrom(screen, model) },
      components: screen.components.map(({ name, type, ...options }) => ({ name, type, about: inWords(options, []) })),
    }));
    return { ...page, items, drawer: model.find('drawer', 'navigation')?.items ?? [] };
  }
}
