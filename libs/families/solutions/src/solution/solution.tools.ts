import { Doc, Refusal, Tool } from '@remit/kernel';
import type { Call, Handler } from '@remit/pipeline';
import { IsBoolean, IsInt, Max, Min } from 'class-validator';
import { changed, Model } from '../model/model.js';
import { MaybeText, Name, SolutionRef } from '../model/options.js';
import { groupIn, type World } from '../model/world.js';
import { Definition, Definitions } from './definitions.js';
import { CHANGES_A_SOLUTION, SolutionTool, WRITE_REFUSALS } from './solution-tool.js';
import { SolutionViews } from './solution-views.js';
import { Settings, type Solution, type SolutionDetails } from './solution.shapes.js';
import { Solutions } from './solutions.js';

const MOST_SOLUTIONS = 500;

const withSettings = (old: Settings, { groups, ...rest }: Settings, world: World): Settings =>
  changed(old, { ...rest, ...(groups && { groups: groups.map((group) => groupIn(world, group)) }) });

class CreateSolution extends Settings {
  @Name('Its name.') readonly name!: string;
}

@Tool({
  ...CHANGES_A_SOLUTION,
  name: 'solution_create',
  summary:
    'Create an empty solution: forms, grids, screens and workflows on top of objects, with no code. Fill it after solution_edit_begin.',
  level: 'allow',
  additive: true,
  input: CreateSolution,
  refuses: ['taken', 'not_found'],
  example: { name: 'crm', label: 'Sales' },
})
export class CreateSolutionTool implements Handler<CreateSolution, SolutionDetails> {
  constructor(
    private readonly solutions: Solutions,
    private readonly views: SolutionViews,
  ) {}

  async run({ name: given, ...settings }: CreateSolution, call: Call): Promise<SolutionDetails> {
    const [name, world] = await Promise.all([this.solutions.freeName(call, given), this.solutions.world(call)]);
    if ((await this.solutions.all(call.db)).length >= MOST_SOLUTIONS) {
      throw new Refusal('too_large', `A workspace takes at most ${MOST_SOLUTIONS} solutions.`);
    }
    const unsaved = {
      id: call.newId(),
      name,
      version: 0,
      digest: '',
      archived: false,
      aspects: {},
      settings: withSettings({}, settings, world),
    };
    return this.views.details(
      call,
      await this.solutions.save(call, world, unsaved, { definition: new Definition(Model.of([])) }),
    );
  }
}

class SetSolution extends Settings {
  @Name("The solution's name.") readonly solution!: string;
  @MaybeText('A new name. Its addresses change at once.', 100) readonly name?: string;
}

@Tool({
  ...CHANGES_A_SOLUTION,
  name: 'solution_set',
  summary: "Change a solution's name or settings. Settings reach people with the next publish.",
  level: 'allow',
  idempotent: true,
  input: SetSolution,
  refuses: [...WRITE_REFUSALS, 'taken'],
  example: { solution: 'billing', label: 'Invoices', currency: 'EUR' },
})
export class SetSolutionTool extends SolutionTool<SetSolution> {
  protected async change(old: Solution, { name = old.name, ...given }: SetSolution, call: Call): Promise<Solution> {
    const world = await this.solutions.world(call);
    const settings = withSettings(old.settings, changed(given, { solution: '' }), world);
    return this.solutions.save(call, world, old, { name: await this.solutions.freeName(call, name, old.id), settings });
  }
}

@Tool({
  ...CHANGES_A_SOLUTION,
  name: 'solution_archive',
  summary: 'Unpublish and hide a solution, and cancel its waiting runs. Its versions stay, and so do all records.',
  level: 'ask',
  input: SolutionRef,
  refuses: WRITE_REFUSALS,
  example: { solution: 'billing' },
})
export class ArchiveSolutionTool extends SolutionTool<SolutionRef> {
  protected async change(old: Solution, _: SolutionRef, call: Call): Promise<Solution> {
    const edit = await this.edits.openOn(call.db, old);
    if (edit) this.edits.end(call, edit, 'closed');
    call.tx.send(
      `UPDATE workflow_run SET status = 'cancelled', turn = turn + 1 WHERE solution_id = $1 AND status IN ('running', 'waiting')`,
      [old.id],
    );
    const hidden = await this.solutions.unpublish(
      call,
      await this.solutions.unpublish(call, old, 'testing'),
      'production',
    );
    return this.solutions.save(call, await this.solutions.world(call), hidden, { archived: true });
  }
}

class RevertSolution extends SolutionRef {
  @Doc('See version_search with remit://solutions/<name>.')
  @IsInt()
  @Min(1)
  @Max(2 ** 31 - 1)
  readonly version!: number;
}

@Tool({
  ...CHANGES_A_SOLUTION,
  name: 'solution_revert',
  summary:
    "Write a new version of a solution with an earlier one's parts. What is published stays until the next publish.",
  level: 'ask',
  idempotent: true,
  input: RevertSolution,
  refuses: WRITE_REFUSALS,
  example: { solution: 'billing', version: 1 },
})
export class RevertSolutionTool extends SolutionTool<RevertSolution> {
  constructor(private readonly definitions: Definitions) {
    super();
  }

  protected async change(old: Solution, { version }: RevertSolution, call: Call): Promise<Solution> {
    const definition = await this.definitions.at(call.db, old.id, version);
    if (!definition) throw new Refusal('not_found', `${old.name} has the versions 1 to ${old.version}.`);
    return this.solutions.save(call, await this.solutions.world(call), old, { definition });
  }
}

class SetFreeze extends SolutionRef {
  @Doc('Whether it is to be frozen.') @IsBoolean() readonly frozen!: boolean;
}

@Tool({
  ...CHANGES_A_SOLUTION,
  name: 'solution_freeze_set',
  summary:
    "Close a solution, and the definitions of its objects, to agents' writes, or open it again. An agent's open edit is closed. People go on editing.",
  level: 'none',
  idempotent: true,
  input: SetFreeze,
  refuses: ['not_found'],
  example: { solution: 'billing', frozen: true },
})
export class SetFreezeTool extends SolutionTool<SetFreeze> {
  protected async change(old: Solution, { frozen }: SetFreeze, call: Call): Promise<Solution> {
    // So that no agent's change to an object is under way as the freeze begins.
    call.tx.lock('definitions');
    const edit = await this.edits.openOn(call.db, old);
    if (frozen && edit?.by_agent) this.edits.end(call, edit, 'closed');
    const before = { frozen: old.aspects.freeze?.frozen ?? false };
    return before.frozen === frozen
      ? old
      : this.solutions.put(call, old, 'freeze', { frozen }, { before, after: { frozen } });
  }
}
