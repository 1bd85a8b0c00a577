import {
  Default,
  Doc,
  FILTER_DOC,
  IsListOf,
  IsOneOf,
  LIMITS,
  PageOf,
  quote,
  Refusal,
  Tool,
  type JsonObject,
} from '@remit/kernel';
import {
  ExportLink,
  ExportRecordsTool,
  FORMATS,
  Objects,
  pageOfRecords,
  RecordValues,
  type Format,
} from '@remit/objects';
import type { Call, Handler } from '@remit/pipeline';
import { IsInt, IsNumber, Max, Min } from 'class-validator';
import { Inspection } from '../model/inspection.js';
import { changed, Model } from '../model/model.js';
import { Maybe, MaybeMap, MaybeNames, MaybeOneOf, MaybeText, Name, SolutionRef } from '../model/options.js';
import { Listing } from '../runtime/listing.js';
import { Column, FOR_THE_RUNTIME } from '../runtime/runtime.shapes.js';
import { concern, Viewer } from '../runtime/viewer.js';
import { Visits, type Visit } from '../runtime/visit.js';
import { ENVIRONMENTS, type Environment } from '../solution/solution.shapes.js';
import { Solutions } from '../solution/solutions.js';
import { inspectSelection } from './grid-checks.js';
import { GridQuery, type GridView } from './grid.shapes.js';
import { sourceNamed } from './grid.tools.js';

const PAGE_SIZE = 25;
const SAMPLE_ROWS = 5;

class GridRef extends SolutionRef {
  @Name('The grid.') readonly grid!: string;
  @MaybeText('One of its grid views.') readonly view?: string;
  @MaybeOneOf('Default: production, or current until it is published.', ENVIRONMENTS)
  readonly environment?: Environment;
  @MaybeMap(FILTER_DOC) readonly where?: JsonObject;
  @MaybeText('Words that must all occur in its columns.', 500) readonly keyword?: string;
}

class QueryGrid extends GridRef {
  @MaybeNames('"-amount" sorts downwards.', 10) readonly sort?: readonly string[];
  @Doc('The page, from 1.') @Default(1) @IsInt() @Min(1) @Max(1_000_000) readonly page!: number;
  @Maybe("Default: the view's.", IsInt(), Min(1), Max(LIMITS.perPage)) readonly per_page?: number;
}

class GridRow extends RecordValues {
  @MaybeNames("The view's row actions that you may trigger on it.") readonly actions?: readonly string[];
}

class GridPage extends PageOf(GridRow) {
  @Doc('Those that you may see.') @IsListOf(Column) readonly columns!: readonly Column[];
}

function listingOf(
  visit: Visit,
  call: Call,
  input: GridRef & Pick<QueryGrid, 'sort'>,
): { listing: Listing; view?: GridView } {
  const { grid, source } = visit.grid(input.grid);
  const view = input.view === undefined ? undefined : visit.model.find('view', input.view);
  if (input.view !== undefined && view?.grid !== grid.name) {
    throw new Refusal('not_found', `The grid ${quote(grid.name)} has no view ${quote(input.view)}.`);
  }
  if (input.keyword && view?.search === false)
    throw new Refusal('invalid', `The view ${quote(view.name)} has no search.`);
  concern(call, source);
  return { view, listing: new Listing(visit, source, view ? [grid, view] : [grid], input) };
}

@Tool({
  name: 'grid_query',
  summary: "Get a page of a solution's grid, under your own permissions.",
  effect: 'read',
  level: 'allow',
  permission: 'solutions:open',
  input: QueryGrid,
  output: GridPage,
  whenCut: 'Ask again with a smaller per_page.',
  refuses: ['not_found'],
  example: { solution: 'billing', grid: 'invoice', sort: ['-amount'] },
})
export class QueryGridTool implements Handler<QueryGrid, GridPage> {
  constructor(private readonly visits: Visits) {}

  async run(input: QueryGrid, call: Call): Promise<GridPage> {
    const visit = await this.visits.open(call, input);
    const { listing, view } = listingOf(visit, call, input);
    const search = {
      keyword: input.keyword,
      sort: listing.sort,
      page: input.page,
      per_page: input.per_page ?? view?.page_size ?? PAGE_SIZE,
    };
    const page = await pageOfRecords(call, listing.view, search);

    const ids = page.items.map(({ id }) => id);
    const actions = view?.row_actions
      ?.map((name) => visit.model.get('action', name))
      .filter((action) => visit.offer(action));
    const offered = await Promise.all(
      (actions ?? []).map(async (action) => ({ name: action.name, on: await visit.applicable(action, ids) })),
    );
    const items = page.items.map((row) => ({
      ...row,
      actions: actions && offered.filter(({ on }) => on.includes(row.id)).map(({ name }) => name),
    }));
    return { ...changed(page, { next_cursor: '' }), items, columns: listing.columns };
  }
}

class ExportGrid extends GridRef {
  @Doc("The file's format.") @IsOneOf(FORMATS) readonly format!: Format;
}

@Tool({
  ...FOR_THE_RUNTIME,
  name: 'runtime_export',
  summary: "Export a grid's matching rows, with its columns, as record_export does.",
  input: ExportGrid,
  output: ExportLink,
  example: { solution: 'billing', grid: 'invoice', view: 'invoice', format: 'csv' },
})
export class ExportGridTool implements Handler<ExportGrid, ExportLink> {
  constructor(
    private readonly visits: Visits,
    private readonly exports: ExportRecordsTool,
  ) {}

  async run(input: ExportGrid, call: Call): Promise<ExportLink> {
    const { listing, view } = listingOf(await this.visits.open(call, input), call, input);
    if (view?.export === false) throw new Refusal('forbidden', `The view ${quote(view.name)} has no export.`);
    const fields = listing.columns.map(({ name, title }) => title ?? name);
    return this.exports.run(
      { object: listing.view.name, format: input.format, where: listing.where, keyword: input.keyword, fields },
      call,
    );
  }
}

class GridTrial extends GridPage {
  @Doc('How long the query took.') @IsNumber() readonly milliseconds!: number;
}

@Tool({
  name: 'grid_test',
  summary: "Try a grid's query without saving it, and get a few rows and its time.",
  effect: 'read',
  level: 'allow',
  permission: 'solutions:build',
  input: GridQuery,
  output: GridTrial,
  refuses: ['not_found'],
  example: { object: 'invoice', where: { status: { eq: 'open' } }, sort: ['-amount'] },
})
export class TestGridTool implements Handler<GridQuery, GridTrial> {
  constructor(
    private readonly solutions: Solutions,
    private readonly objects: Objects,
  ) {}

  async run(query: GridQuery, call: Call): Promise<GridTrial> {
    const [source, world] = await Promise.all([
      this.objects.read(call, sourceNamed(query)),
      this.solutions.world(call),
    ]);
    const inspection = new Inspection(Model.of([]), world);
    inspectSelection(source.name, query, inspection);
    const [problem] = inspection.problems;
    if (problem) throw new Refusal('invalid', problem.join(': '));

    const listing = new Listing(new Viewer(call, inspection.model, world.reach), source, [changed({}, query)]);
    const began = performance.now();
    const page = await pageOfRecords(call, listing.view, { sort: listing.sort, page: 1, per_page: SAMPLE_ROWS });
    return {
      ...changed(page, { next_cursor: '' }),
      columns: listing.columns,
      milliseconds: Math.round(performance.now() - began),
    };
  }
}
