import { Doc, IsId, IsListOf, IsMap, IsOneOf, type JsonObject } from '@remit/kernel';
import { IsBoolean } from 'class-validator';
import { Maybe, MaybeFlag, MaybeOneOf, MaybeShape, MaybeText, Text } from '../model/options.js';
import {
  CHARTS,
  COMPONENT_TYPES,
  SCREEN_LAYOUTS,
  WIDTHS,
  type Component,
  type Screen,
} from '../screen/screen.shapes.js';
import { ActionOffer, Column } from './runtime.shapes.js';

export class ScreenLink {
  @Text('The screen.') readonly screen!: string;
  @Text('Its label.') readonly label!: string;
  @MaybeFlag("Whether it takes this screen's record.") readonly on_record?: boolean;
}

export class ShownGrid {
  @Text('For grid_query.') readonly grid!: string;
  @Text('For grid_query.') readonly view!: string;
  @MaybeText("The reference that must be the screen's record.") readonly link?: string;
  @Doc('Whether it has a search.') @IsBoolean() readonly search!: boolean;
  @Doc('Whether it has an export.') @IsBoolean() readonly export!: boolean;
  @MaybeText('The screen that a row opens.') readonly opens?: string;
  @MaybeShape('Its New button.', ScreenLink) readonly adds?: ScreenLink;
  @Doc('Its row actions.') @IsListOf(ActionOffer) readonly actions!: readonly ActionOffer[];
}

export class ShownDetail {
  @Text("The record's object.") readonly object!: string;
  @Doc('What it shows.') @IsListOf(Column) readonly columns!: readonly Column[];
  @Doc('By column.') @IsMap() readonly values!: JsonObject;
  @MaybeText("The record's URI, if its history is shown.", 2000) readonly history?: string;
}

export class ShownComponent {
  @Text('Its name.') readonly name!: string;
  @Doc('Its type.') @IsOneOf(COMPONENT_TYPES) readonly type!: Component['type'];
  @MaybeText('Its title.') readonly title?: string;
  @MaybeOneOf('Its share of a row.', WIDTHS) readonly width?: Component['width'];
  @MaybeText('Of a text.', 1_000_000) readonly text?: string;
  @MaybeOneOf('Of a chart.', CHARTS) readonly chart?: Component['chart'];
  @MaybeShape('Of a grid view.', ShownGrid) readonly grid?: ShownGrid;
  @MaybeShape('Of a detail.', ShownDetail) readonly detail?: ShownDetail;
  @MaybeShape('Of a form or a button.', ActionOffer) readonly action?: ActionOffer;
  @MaybeShape('Of a button.', ScreenLink) readonly opens?: ScreenLink;
}

export class ShownScreen {
  @Text('Its name.') readonly name!: string;
  @Text("Its title, or its record's.") readonly title!: string;
  @MaybeText('A line under the title.', 1000) readonly description?: string;
  @MaybeOneOf('Its layout.', SCREEN_LAYOUTS) readonly layout?: Screen['layout'];
  @Maybe("Its record's id.", IsId()) readonly record?: string;
  @MaybeShape('The list that it belongs under.', ScreenLink) readonly parent?: ScreenLink;
  @Doc('Those that you may see.') @IsListOf(ShownComponent) readonly components!: readonly ShownComponent[];
}
