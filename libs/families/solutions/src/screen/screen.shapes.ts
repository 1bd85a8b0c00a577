import type { JsonObject } from '@remit/kernel';
import { FUNCTIONS } from '@remit/objects';
import { EditRef, MaybeFlag, MaybeMap, MaybeNames, MaybeOneOf, MaybeText, Name } from '../model/options.js';

export const COMPONENT_TYPES = ['grid_view', 'form', 'detail', 'text', 'metric', 'chart', 'button'] as const;
export type ComponentType = (typeof COMPONENT_TYPES)[number];

export const WIDTHS = ['full', 'two_thirds', 'half', 'third', 'quarter'] as const;
export const CHARTS = ['bar', 'line', 'donut'] as const;
export const SCREEN_LAYOUTS = ['wide', 'narrow'] as const;

export const ICONS = [
  ...['home', 'dashboard', 'list', 'people', 'building', 'briefcase', 'money', 'calendar'],
  ...['document', 'box', 'cart', 'check', 'mail', 'star', 'tool', 'chart'],
] as const;

export class ScreenRef extends EditRef {
  @Name('The screen.') readonly screen!: string;
}

export class ComponentOptions {
  @MaybeText("Its title, or a button's label.") readonly title?: string;
  @MaybeOneOf('Its share of a row.', WIDTHS) readonly width?: (typeof WIDTHS)[number];
  @MaybeText('grid_view: the view.') readonly view?: string;
  @MaybeText('form: the form.') readonly form?: string;
  @MaybeNames('detail: dimensions or paths. Default: all.', 250) readonly fields?: readonly string[];
  @MaybeFlag("detail: show the record's history. Default: true.") readonly history?: boolean;
  @MaybeText('text: plain text, with templates such as {{user.name}}.', 10_000) readonly text?: string;
  @MaybeText('metric, chart: the grid whose rows to aggregate.') readonly grid?: string;
  @MaybeOneOf('metric, chart. Default: count.', FUNCTIONS) readonly function?: (typeof FUNCTIONS)[number];
  @MaybeText('metric, chart: what to aggregate.') readonly dimension?: string;
  @MaybeMap('metric, chart: a filter.') readonly where?: JsonObject;
  @MaybeText('chart: such as "stage" or "due:month".') readonly group_by?: string;
  @MaybeOneOf('chart. Default: bar.', CHARTS) readonly chart?: (typeof CHARTS)[number];
  @MaybeText("grid_view, metric, chart: only rows whose reference of this name is the screen's record.")
  readonly link?: string;
  @MaybeText('button: the action that it triggers.') readonly action?: string;
  @MaybeText('button: or the screen that it opens.') readonly opens?: string;
}

export interface Component extends ComponentOptions {
  readonly name: string;
  readonly type: ComponentType;
}

export interface Screen {
  readonly kind: 'screen';
  readonly name: string;
  readonly title?: string;
  readonly description?: string;
  readonly layout?: (typeof SCREEN_LAYOUTS)[number];
  /** Set if the screen is about one record of this object. */
  readonly object?: string;
  readonly components: readonly Component[];
}

export class DrawerItem {
  @Name('The screen that it opens.') readonly screen!: string;
  @MaybeText("Default: the screen's title.") readonly label?: string;
  @MaybeOneOf('Its icon.', ICONS) readonly icon?: (typeof ICONS)[number];
  @MaybeText('A heading above it and the items that follow.') readonly heading?: string;
}

/** A solution has one. */
export interface Drawer {
  readonly kind: 'drawer';
  readonly name: 'navigation';
  readonly items: readonly DrawerItem[];
}
