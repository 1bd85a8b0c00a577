import { Doc, IsName, Tool } from '@remit/kernel';
import type { Call, Handler } from '@remit/pipeline';
import { IsBoolean, IsOptional } from 'class-validator';
import { ViewDesign } from './view-design.js';
import { ViewDetails, ViewFields } from './view.shapes.js';

class SetView extends ViewFields {
  @Doc("The view's name.") @IsName() readonly name!: string;
  @Doc('A new name.') @IsOptional() @IsName() readonly rename?: string;
  @Doc('Retire it. Its history stays.') @IsOptional() @IsBoolean() readonly archive?: boolean;
}

@Tool({
  name: 'object_view_set',
  summary: 'Change, rename or archive a view. A part that is left out stays, and an empty one is cleared.',
  effect: 'execute',
  level: 'allow',
  permission: 'objects:design',
  input: SetView,
  output: ViewDetails,
  refuses: ['not_found', 'taken'],
  example: { name: 'open invoices', dimensions: ['number', 'amount', 'status'] },
})
export class SetViewTool implements Handler<SetView, ViewDetails> {
  constructor(private readonly views: ViewDesign) {}

  run({ name, ...change }: SetView, call: Call): Promise<ViewDetails> {
    return this.views.set(call, name, change);
  }
}
