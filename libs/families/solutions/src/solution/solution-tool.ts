import { Inject } from '@nestjs/common';
import type { RefusalCode } from '@remit/kernel';
import type { Call, Handler } from '@remit/pipeline';
import { Edits } from '../edit/edits.js';
import type { SolutionRef } from '../model/options.js';
import { SolutionViews } from './solution-views.js';
import { SolutionDetails, type Solution } from './solution.shapes.js';
import { Solutions } from './solutions.js';

export const WRITE_REFUSALS: readonly RefusalCode[] = ['not_found', 'frozen', 'concurrent_mutation_blocked'];

export const CHANGES_A_SOLUTION = {
  effect: 'execute',
  permission: 'solutions:build',
  output: SolutionDetails,
} as const;

/** A tool that changes a solution from outside any edit, and returns it. */
export abstract class SolutionTool<Input extends SolutionRef> implements Handler<Input, SolutionDetails> {
  @Inject(Solutions) protected readonly solutions!: Solutions;
  @Inject(Edits) protected readonly edits!: Edits;
  @Inject(SolutionViews) private readonly views!: SolutionViews;

  protected abstract change(solution: Solution, input: Input, call: Call): Promise<Solution>;

  async run(input: Input, call: Call): Promise<SolutionDetails> {
    return this.views.details(call, await this.change(await this.edits.solution(call, input.solution), input, call));
  }
}
