import { Doc, IsName, Tool } from '@remit/kernel';
import type { Call, Handler } from '@remit/pipeline';
import { ViewDesign } from './view-design.js';
import { ViewDetails, ViewFields } from './view.shapes.js';

class CreateView extends ViewFields {
  @Doc('Its name, which no object may have.') @IsName() readonly name!: string;
  @Doc('The object that it starts from.') @IsName() readonly object!: string;
}

@Tool({
  name: 'object_view_create',
  summary:
    'Save a query as a view: dimensions, joins over references, a filter, groups and aggregates. ' +
    "record_search, record_show and record_aggregate read it, with each caller's own permissions.",
  effect: 'execute',
  level: 'allow',
  permission: 'objects:design',
  additive: true,
  input: CreateView,
  output: ViewDetails,
  refuses: ['not_found', 'taken'],
  example: {
    name: 'open invoices',
    object: 'invoice',
    dimensions: ['number', 'amount'],
    where: { status: { eq: 'open' } },
  },
})
export class CreateViewTool implements Handler<CreateView, ViewDetails> {
  constructor(private readonly views: ViewDesign) {}

  run({ name, object, ...fields }: CreateView, call: Call): Promise<ViewDetails> {
    return this.views.create(call, name, object, fields);
  }
}
