import type { JsonObject } from '@remit/kernel';
import type { Field, Joins, Source, View } from '@remit/objects';
import type { FormField } from '../form/form.shapes.js';
import type { Selection } from '../grid/grid.shapes.js';
import { humanized } from '../model/labels.js';
import type { Model } from '../model/model.js';
import { fill } from '../model/templates.js';
import { joinsFrom } from '../model/world.js';
import { detailScreenOf } from '../screen/flow.js';
import { FORMATS, type Column } from './runtime.shapes.js';
import { ifOpen, type Viewer } from './viewer.js';

const BUILT_IN_LABELS = new Map([
  ['created_at', 'Created'],
  ['updated_at', 'Changed'],
]);

/** The form field that says how a dimension is called and shown everywhere. The form of the object's name comes first. */
function fieldFor(model: Model, object: string, name: string): FormField | undefined {
  const forms = [model.find('form', object), ...model.all('form')].filter((form) => form?.object === object);
  for (const form of forms) {
    const field = form?.fields.find(({ dimension }) => dimension === name);
    if (field) return field;
  }
  return undefined;
}

export function columnOf({ model, reach }: Viewer, joins: Joins, { name, type, options, targetId }: Field): Column {
  const field = fieldFor(model, joins.base.name, name.replace(/:\w+$/, ''));
  const target = reach.target(targetId);
  const title = field?.display ?? target?.title?.name;
  return {
    ...{ name, type, label: field?.label ?? BUILT_IN_LABELS.get(name) ?? humanized(name) },
    format: FORMATS.find((format) => format === field?.type),
    options: options.length > 0 ? options : undefined,
    title: target && title !== undefined ? ifOpen(() => joins.field(`${name}.${title}`, ''))?.name : undefined,
    screen: target && detailScreenOf(model, target.name),
  };
}

/** The filters of a solution's parts with their templates filled in, and the caller's own as it is. */
export function filterOf({ scope }: Viewer, layers: readonly Pick<Selection, 'where'>[], own?: JsonObject): JsonObject {
  return { and: [...layers.flatMap(({ where }) => (where ? fill(where, scope) : [])), ...(own ? [own] : [])] };
}

/** The rows of a grid, a grid view or a detail, as one person may see them. What is closed to them is left out. */
export class Listing {
  readonly columns: readonly Column[];
  readonly where: JsonObject;
  readonly sort: readonly string[];
  readonly view: View;

  /** @param layers A grid, and then its view. The later one's columns and sort win, and all filters hold. */
  constructor(viewer: Viewer, source: Source, layers: readonly Selection[], own: Omit<Selection, 'columns'> = {}) {
    const joins = joinsFrom(viewer.reach, source);
    const open = (path: string): Field | undefined => ifOpen(() => joins.field(path, ''));
    const pathOf = (key: string): string => key.replace(/^-/, '');

    const wanted = layers.findLast(({ columns }) => columns)?.columns ?? source.dimensions.map(({ name }) => name);
    this.columns = [...new Set(wanted)]
      .flatMap((path) => open(path) ?? [])
      .map((field) => columnOf(viewer, joins, field));
    const usual = layers.findLast(({ sort }) => sort)?.sort ?? source.defaultSort;
    const keys = own.sort?.length ? own.sort : usual.filter((key) => open(pathOf(key)));
    // People expect a reference to sort by what it shows.
    const byTitle = (key: string): string =>
      (key.startsWith('-') ? '-' : '') + (this.columns.find(({ name }) => name === pathOf(key))?.title ?? pathOf(key));
    this.sort = keys.length > 0 ? keys.map(byTitle) : ['-id'];

    this.where = filterOf(viewer, layers, own.where);
    const paths = [...this.columns.flatMap(({ name, title }) => [name, title ?? name]), ...this.sort.map(pathOf)];
    this.view = viewer.view(source, { where: this.where, dimensions: [...new Set(paths)] });
  }
}
