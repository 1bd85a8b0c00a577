import type { GridView } from '../grid/grid.shapes.js';
import type { Model } from '../model/model.js';
import type { Screen } from './screen.shapes.js';

/** Whether a screen shows nothing without a record. One with a form then makes a new one. */
export const needsRecord = ({ object, components }: Screen): boolean =>
  object !== undefined && !components.some(({ type }) => type === 'form');

export const showsDetail = ({ components }: Screen): boolean => components.some(({ type }) => type === 'detail');

/** The screen that a link to a record of this object leads to. */
export const detailScreenOf = (model: Model, object: string | undefined): string | undefined =>
  model.all('screen').find((screen) => screen.object === object && showsDetail(screen))?.name;

export const openedBy = (view: GridView, model: Model): string | undefined =>
  view.open_screen ?? detailScreenOf(model, model.get('grid', view.grid).source);
