import { quote } from '@remit/kernel';
import { View, type ObjectModel } from '@remit/objects';
import { demand, type Inspection, type Takes } from '../model/inspection.js';
import { objectIn, sourceIn } from '../model/world.js';
import { needsRecord } from './flow.js';
import type { Component, ComponentType, Drawer, Screen } from './screen.shapes.js';

const MOST_COMPONENTS = 50;

const FRAME = ['title', 'width'] as const;
const FIGURE = [...FRAME, 'function', 'dimension', 'where', 'link'] as const;

const TAKES: Record<ComponentType, Takes<Component>> = {
  grid_view: [['view'], [...FRAME, 'link']],
  form: [['form'], FRAME],
  detail: [[], [...FRAME, 'fields', 'history']],
  text: [['text'], FRAME],
  metric: [['grid'], FIGURE],
  chart: [
    ['grid', 'group_by'],
    [...FIGURE, 'chart'],
  ],
  button: [[], ['title', 'action', 'opens']],
};

function checkRows(component: Component, grid: string, object: ObjectModel | undefined, inspection: Inspection): void {
  const { reach } = inspection.world;
  const { link, dimension, group_by, function: of = 'count' } = component;
  const source = sourceIn(reach, inspection.model.get('grid', grid).source);
  if (link !== undefined) {
    demand(object, 'link needs a screen that is about a record. Give the screen an object with screen_set.');
    demand(inspection.field(source, link, 'link').targetId === object.id, `${link} does not refer to ${object.name}.`);
  }
  if (component.type === 'grid_view') return;
  inspection.filterOn(source, component.where);
  const query = { group_by: group_by === undefined ? [] : [group_by], aggregates: [{ function: of, dimension }] };
  const figure = View.of(grid, source, query, (id) => reach.target(id)).dimensions.at(-1);
  demand(group_by === undefined || figure?.type === 'integer' || figure?.type === 'decimal', 'A chart shows numbers.');
}

function checkComponent(
  component: Component,
  screen: Screen,
  object: ObjectModel | undefined,
  inspection: Inspection,
): void {
  const { model } = inspection;
  const { type, view, form, action, opens } = component;
  inspection.options(component, TAKES[type]);
  inspection.templates(component.text, inspection.recordRoot(object));
  const grid = view === undefined ? component.grid : model.get('view', view).grid;
  if (grid !== undefined) checkRows(component, grid, object, inspection);
  if (form !== undefined) model.get('form', form);
  if (type === 'detail') {
    demand(object, 'A detail needs a screen that is about a record. Give the screen an object with screen_set.');
    inspection.columns(object, component.fields ?? [], `component ${component.name}, `);
  }
  if (type === 'button')
    demand((action === undefined) !== (opens === undefined), 'A button takes either action or opens.');
  const triggered = action === undefined ? undefined : model.get('action', action);
  if (triggered && triggered.does !== 'create') inspection.about(triggered, screen.object);
  const target = opens === undefined ? undefined : model.get('screen', opens);
  if (target && needsRecord(target)) inspection.about(target, screen.object);
}

export function inspectScreen(screen: Screen, inspection: Inspection): void {
  const object = screen.object === undefined ? undefined : objectIn(inspection.world.reach, screen.object);
  demand(screen.components.length <= MOST_COMPONENTS, `A screen takes at most ${MOST_COMPONENTS} components.`);
  for (const component of screen.components) {
    inspection.at(`component ${component.name}`, () => checkComponent(component, screen, object, inspection));
  }
}

export function inspectDrawer({ items }: Drawer, inspection: Inspection): void {
  for (const { screen } of items) {
    inspection.at(`item ${screen}`, () =>
      demand(
        !needsRecord(inspection.model.get('screen', screen)),
        `${quote(screen)} shows one record, and the drawer has none to give it. Name a list instead.`,
      ),
    );
  }
}
