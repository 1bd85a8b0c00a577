import { Inject, Injectable } from '@nestjs/common';
import { exampleId, Tool, type RefusalCode, type ToolSpec } from '@remit/kernel';
import type { Call, Handler } from '@remit/pipeline';
import type { Model } from '../model/model.js';
import { Names, Text, type EditRef } from '../model/options.js';
import { checkEdit } from '../model/problems.js';
import type { World } from '../model/world.js';
import { Solutions } from '../solution/solutions.js';
import { Edits } from './edits.js';
import { WorkingCopies } from './working-copies.js';

const LISTED = 50;

export const EDIT = { edit: exampleId('edit') };

export const EDIT_REFUSALS: readonly RefusalCode[] = ['not_found', 'expired', 'concurrent_mutation_blocked', 'frozen'];

export class Staged {
  @Names(`The parts that it changed, at most ${LISTED}.`) readonly staged!: readonly string[];
  @Text('What usually comes next.') readonly next!: string;
}

/** What an edit makes of a model, and its hint at the next step. */
export interface Edited {
  readonly model: Model;
  readonly next?: string;
}

type Declared<Input extends EditRef> = Pick<ToolSpec<Input>, 'name' | 'summary' | 'input'> & {
  readonly example: Partial<NoInfer<Input>>;
  readonly level?: 'ask';
  readonly refuses?: readonly RefusalCode[];
};

/** Declares a tool that changes only a working copy. */
export function StagedEdit<Input extends EditRef>({
  summary,
  example,
  refuses = [],
  ...spec
}: Declared<Input>): ClassDecorator {
  return Tool({
    ...{ effect: 'execute', level: 'allow', permission: 'solutions:build', staged: true, output: Staged, ...spec },
    ...{ summary: `Staged. ${summary}`, refuses: [...EDIT_REFUSALS, ...refuses], example: { ...EDIT, ...example } },
  });
}

@Injectable()
export class Staging {
  constructor(
    private readonly solutions: Solutions,
    private readonly edits: Edits,
    private readonly copies: WorkingCopies,
  ) {}

  /** @param also The tools of a batch, and whether any of them is at ask. */
  async stage(
    call: Call,
    id: string,
    change: (model: Model, world: World) => Edited,
    also: { readonly tools: readonly string[]; readonly asks: boolean } = { tools: [], asks: false },
  ): Promise<Staged> {
    const [{ edit }, world] = await Promise.all([this.edits.toChange(call, id), this.solutions.world(call)]);
    const before = await this.copies.model(call.db, edit, world.reach);
    const { model, next } = change(before, world);
    this.copies.stage(
      call,
      edit,
      before,
      { model, world },
      [call.author.tool, ...also.tools],
      also.asks || call.level === 'ask',
    );
    const staged = model.since(before).map(({ key }) => key);
    return { staged: staged.slice(0, LISTED), next: next ?? 'Stage more, or save with solution_edit_commit.' };
  }
}

/** A named edit: one pure function on the model. */
export abstract class StagedTool<Input extends EditRef = EditRef> implements Handler<Input, Staged> {
  @Inject(Staging) private readonly staging!: Staging;

  protected abstract edit(model: Model, input: Omit<Input, 'edit'>, world: World): Edited;

  /** The edit, checked at once. */
  apply(model: Model, input: Input, world: World): Edited {
    const params: Omit<Input, 'edit'> & Partial<EditRef> = { ...input };
    Reflect.deleteProperty(params, 'edit');
    const edited = this.edit(model, params, world);
    checkEdit(model, edited.model, world);
    return edited;
  }

  run(input: Input, call: Call): Promise<Staged> {
    return this.staging.stage(call, input.edit, (model, world) => this.apply(model, input, world));
  }
}

/** The parameters of an edit, as its function gets them. */
export type Params<Input> = Omit<Input, 'edit'>;
