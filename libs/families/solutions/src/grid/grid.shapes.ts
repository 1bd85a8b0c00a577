import type { JsonObject } from '@remit/kernel';
import { IsInt, Max, Min } from 'class-validator';
import { EditRef, Maybe, MaybeFlag, MaybeMap, MaybeNames, MaybeText, Name } from '../model/options.js';

export class ViewRef extends EditRef {
  @Name('The grid view.') readonly view!: string;
}

export class Selection {
  @MaybeNames('Dimensions, or paths such as "company.city". Default: all.', 250) readonly columns?: readonly string[];
  @MaybeNames('"-amount" sorts downwards. Default: newest first.', 10) readonly sort?: readonly string[];
  @MaybeMap('A filter, as in record_search. A value may be "{{user.email}}" or "{{today}}".')
  readonly where?: JsonObject;
}

export class GridQuery extends Selection {
  @MaybeText('The object that it reads.') readonly object?: string;
  @MaybeText("Or one of the workspace's views.") readonly view?: string;
}

export class ViewOptions {
  @MaybeText('Its title.') readonly title?: string;
  @Maybe('Rows on a page. Default: 25.', IsInt(), Min(1), Max(100)) readonly page_size?: number;
  @MaybeFlag('Offer a search. Default: true.') readonly search?: boolean;
  @MaybeFlag('Offer an export. Default: true.') readonly export?: boolean;
  @MaybeNames("The actions in each row's menu.", 20) readonly row_actions?: readonly string[];
  @MaybeText("The screen that a row opens. Default: its object's detail.") readonly open_screen?: string;
  @MaybeText('The screen that its New button opens.') readonly new_screen?: string;
}

export interface Grid extends Selection {
  readonly kind: 'grid';
  readonly name: string;
  /** The name of an object or of a saved view. */
  readonly source: string;
  /** The ids of the groups that see it. Without any, everyone does. */
  readonly groups?: readonly string[];
}

export interface GridView extends Selection, ViewOptions {
  readonly kind: 'view';
  readonly name: string;
  readonly grid: string;
}
