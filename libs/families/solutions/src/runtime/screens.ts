import { uriOf } from '@remit/governance';
import type { View } from '@remit/objects';
import { humanized, labelOf } from '../model/labels.js';
import { sourceOf } from '../model/naming.js';
import { fillText } from '../model/templates.js';
import { joinsFrom } from '../model/world.js';
import { needsRecord, openedBy } from '../screen/flow.js';
import type { Component, Screen } from '../screen/screen.shapes.js';
import { columnOf, filterOf, Listing } from './listing.js';
import type { ActionOffer, Column } from './runtime.shapes.js';
import type { ScreenLink, ShownComponent, ShownScreen } from './screen.shapes.js';
import { ifOpen, type TitledRecord } from './viewer.js';
import type { Visit } from './visit.js';

type Particulars = Partial<ShownComponent> | undefined;

/** The query behind a metric or a chart, and how to show its groups and its figure. */
export function figureOf(
  visit: Visit,
  component: Component,
  record: string | undefined,
): { view: View; group?: Column; figure: Column } {
  const { link, group_by, dimension, function: of = 'count' } = component;
  const { grid, source } = visit.grid(component.grid ?? '');
  const joins = joinsFrom(visit.reach, source);
  const column = (path: string): Column => columnOf(visit, joins, joins.field(path, 'It'));
  const group = group_by === undefined ? undefined : column(group_by);
  const view = visit.view(source, {
    where: filterOf(
      visit,
      [grid, component],
      link === undefined ? undefined : { [link]: { in: record ? [record] : [] } },
    ),
    group_by: group && [group.name, ...(group.title === undefined ? [] : [group.title])],
    aggregates: [{ function: of, dimension }],
  });
  const { name = '', type = 'integer' } = view.dimensions.at(-1) ?? {};
  const format = dimension === undefined || of.startsWith('count') ? undefined : column(dimension).format;
  return { view, group, figure: { name, type, format, label: component.title ?? humanized(component.name) } };
}

/** A solution's screens with only what one person may see and do. */
export class Screens {
  constructor(private readonly visit: Visit) {}

  /** Whether it has anything for them. One with only texts and links is for everyone. */
  isOpen(screen: Screen, onRecord: boolean): boolean {
    const { model, reach } = this.visit;
    if (screen.object !== undefined && !reach.object(screen.object)) return false;
    const verdicts = screen.components.flatMap(({ type, form, view, grid, action }) => {
      if (form !== undefined) return this.actionFor(form, screen, onRecord) !== undefined;
      if (action !== undefined) return this.visit.offer(model.find('action', action)) !== undefined;
      const rows = model.find('grid', grid ?? model.find('view', view)?.grid);
      return rows ? this.visit.sees(rows) : type === 'detail' ? true : [];
    });
    return verdicts.length === 0 || verdicts.includes(true);
  }

  async show(screen: Screen, id: string | undefined): Promise<ShownScreen> {
    const { object, description, layout } = screen;
    const record = object === undefined || id === undefined ? undefined : await this.visit.record(object, id);
    const components: ShownComponent[] = [];
    for (const component of screen.components) {
      const { name, type, title, width } = component;
      const particulars = await this.particulars(component, screen, record);
      if (particulars) components.push({ name, type, width, ...particulars, title: title ?? particulars.title });
    }
    const known = record && (record.title === record.id ? labelOf(screen) : record.title);
    const edits = screen.components.every(({ type }) => type === 'form');
    const title = known === undefined ? this.titleOf(screen) : edits ? `Edit ${known}` : known;
    return {
      name: screen.name,
      title,
      description,
      layout,
      record: record?.id,
      parent: this.listOf(object),
      components,
    };
  }

  titleOf(screen: Screen): string {
    const label = labelOf(screen);
    return screen.object === undefined || label !== humanized(screen.object) ? label : `New ${label.toLowerCase()}`;
  }

  private listOf(object: string | undefined): ScreenLink | undefined {
    const { model } = this.visit;
    const lists = (model.find('drawer', 'navigation')?.items ?? [])
      .map((item) => ({ item, screen: model.get('screen', item.screen) }))
      .filter(({ screen }) => object && screen.components.some((of) => of.view && sourceOf(of, model) === object));
    const list = lists.find(({ screen }) => screen.components.length === 1) ?? lists[0];
    return list && { screen: list.screen.name, label: list.item.label ?? labelOf(list.screen) };
  }

  /** A form changes the screen's record if it is of the form's object, and otherwise makes a new one. */
  private actionFor(name: string, screen: Screen, onRecord: boolean): ActionOffer | undefined {
    const { model } = this.visit;
    const { object } = model.get('form', name);
    const does = object === undefined ? 'run' : onRecord && object === screen.object ? 'update' : 'create';
    return this.visit.offer(
      model.all('action').find((of) => of.form === name && of.does === does && of.object === object),
    );
  }

  private linkTo(name: string | undefined, onRecord: boolean): ScreenLink | undefined {
    const screen = this.visit.model.find('screen', name);
    if (!screen || !this.isOpen(screen, onRecord) || (needsRecord(screen) && !onRecord)) return undefined;
    return { screen: screen.name, label: onRecord ? labelOf(screen) : this.titleOf(screen), on_record: onRecord };
  }

  private particulars(
    component: Component,
    screen: Screen,
    record: TitledRecord | undefined,
  ): Particulars | Promise<Particulars> {
    const { visit } = this;
    if (component.link !== undefined && !record) return undefined;
    switch (component.type) {
      case 'text':
        return {
          text: fillText(component.text ?? '', { ...visit.scope, record: { ...record?.values, id: record?.id } }),
        };
      case 'metric':
      case 'chart':
        return ifOpen(() => ({ title: figureOf(visit, component, record?.id).figure.label, chart: component.chart }));
      case 'form': {
        const action = this.actionFor(component.form ?? '', screen, record !== undefined);
        return action && { action, title: visit.model.find('form', component.form)?.title };
      }
      case 'grid_view':
        return ifOpen(() => this.gridView(component));
      case 'detail':
        return record && this.detail(component, screen.object ?? '', record);
      case 'button':
        return this.button(component, screen, record);
    }
  }

  private gridView({ view: name = '', link }: Component): Particulars {
    const { visit } = this;
    const view = visit.model.get('view', name);
    const { grid, source } = visit.grid(view.grid);
    // This refuses a filter on something that is closed to the person, whose rows would tell of it.
    visit.view(source, {
      where: filterOf(visit, [grid, view], link === undefined ? undefined : { [link]: { is_null: false } }),
    });
    return {
      title: labelOf(view),
      grid: {
        ...{ grid: grid.name, view: view.name, link, search: view.search ?? true, export: view.export ?? true },
        ...{ opens: this.linkTo(openedBy(view, visit.model), true)?.screen, adds: this.linkTo(view.new_screen, false) },
        actions: (view.row_actions ?? []).flatMap((action) => visit.offer(visit.model.find('action', action)) ?? []),
      },
    };
  }

  private async detail(
    { fields, history = true }: Component,
    object: string,
    { id }: TitledRecord,
  ): Promise<Particulars> {
    const source = this.visit.source(object);
    const listing = source && new Listing(this.visit, source, [{ columns: fields }]);
    const row = listing && (await this.visit.row(listing.view, id));
    if (!row) return undefined;
    return {
      detail: {
        object,
        columns: listing.columns,
        values: listing.view.valuesOf(row),
        history: history ? uriOf('records', object, id) : undefined,
      },
    };
  }

  private async button(component: Component, screen: Screen, record: TitledRecord | undefined): Promise<Particulars> {
    const { visit } = this;
    const action = visit.model.find('action', component.action);
    if (!action) {
      const onRecord = record !== undefined && visit.model.find('screen', component.opens)?.object === screen.object;
      const opens = this.linkTo(component.opens, onRecord);
      return opens && { opens, title: opens.label };
    }
    const offer = visit.offer(action);
    const applies = !offer?.on_record || (record && (await visit.applicable(action, [record.id])).length > 0);
    return offer && applies ? { action: offer, title: offer.label } : undefined;
  }
}
