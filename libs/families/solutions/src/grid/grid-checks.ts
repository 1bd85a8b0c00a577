import { quote } from '@remit/kernel';
import { demand, type Inspection } from '../model/inspection.js';
import { sourceIn } from '../model/world.js';
import type { Grid, GridView, Selection } from './grid.shapes.js';

export function inspectSelection(
  name: string,
  { columns = [], sort = [], where }: Selection,
  inspection: Inspection,
): void {
  const source = sourceIn(inspection.world.reach, name);
  inspection.columns(source, columns);
  for (const key of sort) {
    inspection.at(`sort ${key}`, () =>
      demand(inspection.field(source, key.replace(/^-/, '')).type !== 'json', 'JSON has no order.'),
    );
  }
  inspection.at('where', () => inspection.filterOn(source, where));
}

export function inspectGrid(grid: Grid, inspection: Inspection): void {
  inspectSelection(grid.source, grid, inspection);
}

export function inspectView(view: GridView, inspection: Inspection): void {
  const { model } = inspection;
  const { source } = model.get('grid', view.grid);
  inspectSelection(source, view, inspection);
  for (const name of view.row_actions ?? []) {
    inspection.at(`row action ${name}`, () => {
      const { object, does } = model.get('action', name);
      demand(object === source && does !== 'create', `${quote(name)} does not act on a record of ${source}.`);
    });
  }
  for (const link of ['open_screen', 'new_screen'] as const) {
    const screen = view[link];
    if (screen) inspection.at(link, () => inspection.about(model.get('screen', screen), source));
  }
}
