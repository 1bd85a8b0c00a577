import { Injectable } from '@nestjs/common';
import { listProblems, quote, Refusal } from '@remit/kernel';
import type { Reach, Redesign } from '@remit/objects';
import type { Call } from '@remit/pipeline';
import { checkNotFrozen } from '../edit/edits.js';
import { problemsIn, type Standing } from '../model/problems.js';
import { Definitions } from './definitions.js';
import { ENVIRONMENTS } from './solution.shapes.js';
import { releaseIn, Solutions } from './solutions.js';

/** Keeps a change to an object or a view from breaking what is published, and an agent's from touching what is frozen. */
@Injectable()
export class ObjectGuard {
  constructor(
    private readonly solutions: Solutions,
    private readonly definitions: Definitions,
  ) {}

  async check(call: Call, { id, before, after }: Redesign): Promise<void> {
    // What is built on a view rests on each object that the view reads.
    const views = before.schema.views.filter((view) => before.view(view.name)?.reads(id));
    const touched = [id, ...views.map((view) => view.id)];
    for (const solution of await this.solutions.all(call.db)) {
      for (const environment of ENVIRONMENTS.toReversed()) {
        const release = releaseIn(solution, environment);
        if (!release || (environment === 'current' && !solution.aspects.freeze?.frozen)) continue;
        const definition = await this.definitions.of(call.db, solution.id, release);
        if (!touched.some((source) => definition.sources.has(source))) continue;
        checkNotFrozen(call, solution);
        if (environment === 'current') continue;

        const on = (reach: Reach): Standing => ({
          model: definition.model(reach, release.variables),
          world: { reach, groups: [], isOperation: () => true },
        });
        const problems = problemsIn(on(after), on(before));
        if (problems.length === 0) continue;
        throw new Refusal(
          'in_use',
          `Nothing was changed, since the solution ${quote(solution.name)} would break in ${environment}. ` +
            `${listProblems(problems)} Change the solution and publish it first.`,
        );
      }
    }
  }
}
