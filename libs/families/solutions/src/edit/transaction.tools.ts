import { Doc, IsId, listProblems, Refusal, Tool } from '@remit/kernel';
import { Access, Catalogue, type Call, type Handler } from '@remit/pipeline';
import { IsInt } from 'class-validator';
import { EditRef, SolutionRef, Text } from '../model/options.js';
import { Solutions } from '../solution/solutions.js';
import { Edits, IDLE_SECONDS, owns } from './edits.js';
import { EDIT, EDIT_REFUSALS } from './staged-tool.js';
import { WorkingCopies } from './working-copies.js';

class EditStanding {
  @Doc("The edit's id, which every staged tool takes.") @IsId() readonly edit!: string;
  @Doc("The solution's stored version.") @IsInt() readonly version!: number;
  @Text('What usually comes next.') readonly next!: string;
}

const ON_AN_EDIT = { effect: 'execute', level: 'allow', permission: 'solutions:build', output: EditStanding } as const;

@Tool({
  ...ON_AN_EDIT,
  name: 'solution_edit_begin',
  summary: `Open a solution's one working copy, for the staged tools to change. It is rolled back after ${IDLE_SECONDS} s without a call.`,
  additive: true,
  input: SolutionRef,
  refuses: ['not_found', 'concurrent_mutation_blocked', 'frozen'],
  example: { solution: 'billing' },
})
export class BeginEditTool implements Handler<SolutionRef, EditStanding> {
  constructor(private readonly edits: Edits) {}

  async run(input: SolutionRef, call: Call): Promise<EditStanding> {
    const { id, solution } = await this.edits.begin(call, input.solution);
    const next =
      'Stage edits, many at once with solution_edit_apply. screenflow_generate makes forms, grids and screens for objects. ' +
      `Save with solution_edit_commit, and leave less than ${IDLE_SECONDS} s between calls.`;
    return { edit: id, version: solution.version, next };
  }
}

@Tool({
  ...ON_AN_EDIT,
  name: 'solution_edit_commit',
  summary: 'Save all that is staged as one version, or nothing. It is held if any staged tool is at ask.',
  input: EditRef,
  refuses: [...EDIT_REFUSALS, 'stale', 'denied', 'unknown_tool'],
  example: EDIT,
})
export class CommitEditTool implements Handler<EditRef, EditStanding> {
  constructor(
    private readonly solutions: Solutions,
    private readonly edits: Edits,
    private readonly copies: WorkingCopies,
    private readonly catalogue: Catalogue,
    private readonly access: Access,
  ) {}

  async run(input: EditRef, call: Call): Promise<EditStanding> {
    const [taken, world] = await Promise.all([this.edits.toChange(call, input.edit), this.solutions.world(call)]);
    const { edit, solution } = taken;
    // A level that has changed since a tool staged its part holds too.
    const tools = edit.tools.flatMap((name) => this.catalogue.find(name) ?? []);
    const levels = await Promise.all(tools.map((tool) => this.access.authorize(call.caller, call.seat, tool)));
    if (edit.asks || levels.includes('ask')) call.ask();

    const { definition, conflicts } = await this.copies.merged(call.db, taken, world);
    if (conflicts.length > 0) {
      throw new Refusal(
        'stale',
        `Things have changed since the edit began, so nothing was saved. ${listProblems(conflicts)} ` +
          'See solution_edit_drift, and mend that or roll back.',
      );
    }
    const { version } = await this.solutions.save(call, world, solution, { definition });
    this.edits.end(call, edit, 'committed');
    return {
      edit: edit.id,
      version,
      next: 'environment_search has the address to try it at. solution_publish gives it to people.',
    };
  }
}

@Tool({
  ...ON_AN_EDIT,
  name: 'solution_edit_rollback',
  summary: "Discard a working copy. In the console a person may do so to anyone's.",
  input: EditRef,
  refuses: EDIT_REFUSALS,
  example: EDIT,
})
export class RollBackEditTool implements Handler<EditRef, EditStanding> {
  constructor(private readonly edits: Edits) {}

  async run(input: EditRef, call: Call): Promise<EditStanding> {
    const { edit, solution } = await this.edits.toChange(call, input.edit, true);
    this.edits.end(call, edit, owns(call, edit) ? 'rolled_back' : 'closed');
    return { edit: edit.id, version: solution.version, next: 'The stored solution is as it was.' };
  }
}
