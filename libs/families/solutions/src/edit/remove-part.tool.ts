import { Doc, IsOneOf } from '@remit/kernel';
import { actionsOf } from '../form/forms.js';
import type { Model } from '../model/model.js';
import { EditRef, Name } from '../model/options.js';
import { StagedEdit, StagedTool, type Edited, type Params } from './staged-tool.js';

const REMOVED_HERE = ['form', 'grid', 'workflow', 'action'] as const;

class RemovePart extends EditRef {
  @Doc('Its kind.') @IsOneOf(REMOVED_HERE) readonly kind!: (typeof REMOVED_HERE)[number];
  @Name('Its name.') readonly name!: string;
}

@StagedEdit({
  name: 'solution_part_remove',
  summary: 'Remove a form with its actions, a grid, a workflow or an action. Refused while something uses it.',
  input: RemovePart,
  refuses: ['in_use'],
  example: { kind: 'workflow', name: 'mark_paid' },
})
export class RemovePartTool extends StagedTool<RemovePart> {
  protected edit(model: Model, { kind, name }: Params<RemovePart>): Edited {
    const part = model.get(kind, name);
    const own =
      part.kind === 'form' ? actionsOf(part).flatMap((action) => model.find('action', action.name) ?? []) : [];
    return { model: model.without(part, ...own.filter(({ form }) => form === part.name)) };
  }
}
