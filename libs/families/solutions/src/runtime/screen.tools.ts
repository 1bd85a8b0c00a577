import { Params } from '@remit/database';
import { Doc, IsListOf, IsOneOf, IsShape, quote, Refusal, Tool, type JsonObject } from '@remit/kernel';
import { RecordOrder, type Row } from '@remit/objects';
import type { Call, Handler } from '@remit/pipeline';
import { IsBoolean } from 'class-validator';
import { humanized } from '../model/labels.js';
import { pick } from '../model/model.js';
import { MaybeShape, MaybeText, Name, Text } from '../model/options.js';
import { needsRecord } from '../screen/flow.js';
import { DrawerItem } from '../screen/screen.shapes.js';
import { COLORS } from '../solution/solution.shapes.js';
import { Column, FOR_THE_RUNTIME, RecordVisitRef } from './runtime.shapes.js';
import { ShownScreen } from './screen.shapes.js';
import { figureOf, Screens } from './screens.js';
import { concern } from './viewer.js';
import { Visits, type Visit } from './visit.js';

const GROUPS = 36;

class OpenSolution extends RecordVisitRef {
  @MaybeText('A screen to get too.') readonly screen?: string;
}

class OpenedSolution {
  @Text('What people call it.') readonly label!: string;
  @Doc('Its accent.') @IsOneOf(COLORS) readonly color!: (typeof COLORS)[number];
  @Text('The currency of its money fields.') readonly currency!: string;
  @Doc('The items that you may open.') @IsListOf(DrawerItem) readonly drawer!: readonly DrawerItem[];
  @MaybeShape('The screen.', ShownScreen) readonly screen?: ShownScreen;
}

/** A heading whose first item is not shown passes to the next one. Without a drawer, every screen that can be is listed. */
function drawerOf({ model }: Visit, screens: Screens): DrawerItem[] {
  const all: readonly DrawerItem[] =
    model.find('drawer', 'navigation')?.items ??
    model.all('screen').flatMap((screen) => (needsRecord(screen) ? [] : { screen: screen.name }));
  const shown: DrawerItem[] = [];
  let heading: string | undefined;
  for (const item of all) {
    const screen = model.get('screen', item.screen);
    heading = item.heading ?? heading;
    if (!screens.isOpen(screen, false)) continue;
    shown.push({ ...item, heading, label: item.label ?? screens.titleOf(screen) });
    heading = undefined;
  }
  return shown;
}

@Tool({
  ...FOR_THE_RUNTIME,
  name: 'runtime_open',
  summary: 'Open a solution: its navigation and one screen, with only what you may see and do.',
  input: OpenSolution,
  output: OpenedSolution,
  example: { solution: 'billing', screen: 'invoice_list' },
})
export class OpenSolutionTool implements Handler<OpenSolution, OpenedSolution> {
  constructor(private readonly visits: Visits) {}

  async run(input: OpenSolution, call: Call): Promise<OpenedSolution> {
    const visit = await this.visits.open(call, input);
    const screens = new Screens(visit);
    const { label = humanized(visit.solution.name), color = 'indigo', currency = 'USD' } = visit.release.settings;
    const head = { label, color, currency, drawer: drawerOf(visit, screens) };
    if (input.screen === undefined) return head;

    const screen = visit.model.find('screen', input.screen);
    const onRecord = input.record !== undefined;
    if (!screen || !screens.isOpen(screen, onRecord) || (needsRecord(screen) && !onRecord)) {
      throw new Refusal('not_found', `There is no screen ${quote(input.screen)} that you may open.`);
    }
    const object = visit.source(screen.object ?? '');
    if (object) concern(call, object);
    return { ...head, screen: await screens.show(screen, input.record) };
  }
}

class ComputeFigures extends RecordVisitRef {
  @Name('The screen.') readonly screen!: string;
  @Name('Its metric or chart.') readonly component!: string;
}

class Figures {
  @Doc('What is computed.') @IsShape(Column) readonly figure!: Column;
  @MaybeShape('What a chart groups by.', Column) readonly group?: Column;
  @Doc('One for each group.')
  @IsListOf({ type: 'object', additionalProperties: true })
  readonly rows!: readonly JsonObject[];
  @Doc(`Whether there are more groups than these ${GROUPS} largest or latest.`) @IsBoolean() readonly more!: boolean;
}

@Tool({
  ...FOR_THE_RUNTIME,
  name: 'runtime_figures',
  summary: "Compute a screen's metric or chart from the rows that you may see.",
  input: ComputeFigures,
  output: Figures,
  example: { solution: 'billing', screen: 'invoice_list', component: 'count' },
})
export class ComputeFiguresTool implements Handler<ComputeFigures, Figures> {
  constructor(private readonly visits: Visits) {}

  async run(input: ComputeFigures, call: Call): Promise<Figures> {
    const visit = await this.visits.open(call, input);
    const figures = visit.model.find('screen', input.screen)?.components.filter(({ grid }) => grid !== undefined) ?? [];
    const { view, group, figure } = figureOf(visit, pick(figures, 'metric or chart', input.component), input.record);
    const timed = group?.type === 'date' || group?.type === 'datetime';
    const order = new RecordOrder(view, [`-${timed ? group.name : figure.name}`]);
    const params = new Params();
    const found = await call.db.rows<Row>(
      `SELECT ${view.select()} FROM ${view.rows(params)} found ORDER BY ${order.sql} LIMIT ${GROUPS + 1}`,
      params.values,
    );
    concern(call, view);
    call.returned(found.length);
    const rows = found.slice(0, GROUPS).map((row) => view.valuesOf(row));
    const rank = (row: JsonObject): number => group?.options?.findIndex((option) => option === row[group.name]) ?? 0;
    return {
      figure,
      group,
      rows: timed ? rows.reverse() : rows.sort((a, b) => rank(a) - rank(b)),
      more: found.length > GROUPS,
    };
  }
}
