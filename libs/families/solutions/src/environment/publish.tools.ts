import { Default, Doc, IsOneOf, listProblems, PageOf, pageOf, Refusal, Tool, type JsonObject } from '@remit/kernel';
import { ObjectDesign, Reach } from '@remit/objects';
import type { Call, Handler } from '@remit/pipeline';
import { SearchInSolution, SolutionRef } from '../model/options.js';
import { flatOutline, outline } from '../model/outline.js';
import { problemsIn } from '../model/problems.js';
import { templatesIn, under } from '../model/templates.js';
import type { World } from '../model/world.js';
import { Definitions, type Definition } from '../solution/definitions.js';
import { CHANGES_A_SOLUTION, SolutionTool, WRITE_REFUSALS } from '../solution/solution-tool.js';
import { SolutionViews } from '../solution/solution-views.js';
import { EnvironmentSummary, type Release, type Solution } from '../solution/solution.shapes.js';
import { differencesOf, Solutions } from '../solution/solutions.js';

const TARGETS = ['testing', 'production'] as const;
type Target = (typeof TARGETS)[number];

class Publish extends SolutionRef {
  @Doc('How far.') @Default('production') @IsOneOf(TARGETS) readonly to!: Target;
}

function checkFit(definition: Definition, { variables }: Release, target: Target, world: World): void {
  const missing = new Set(
    under('variables', templatesIn(definition.stored.parts)).filter((name) => !Object.hasOwn(variables, name)),
  );
  const problems =
    missing.size > 0
      ? [`${target} lacks the variables ${[...missing].join(', ')}. Make them with variable_create.`]
      : problemsIn({ model: definition.model(world.reach, variables), world });
  if (problems.length > 0) throw new Refusal('invalid', `Nothing was published. ${listProblems(problems)}`);
}

const releaseOutline = ({ version, settings, variables }: Release, { groups }: World): JsonObject => ({
  version,
  ...outline(settings, groups),
  ...Object.fromEntries(Object.entries(variables).map(([name, value]) => [`variable ${name}`, value])),
});

@Tool({
  ...CHANGES_A_SOLUTION,
  name: 'solution_publish',
  summary:
    "Copy a solution's current version to testing and production, each with its variables. Only in production do people's writes apply.",
  level: 'ask',
  idempotent: true,
  input: Publish,
  refuses: WRITE_REFUSALS,
  example: { solution: 'billing' },
})
export class PublishTool extends SolutionTool<Publish> {
  constructor(
    private readonly definitions: Definitions,
    private readonly design: ObjectDesign,
  ) {
    super();
  }

  protected async change(old: Solution, { to }: Publish, call: Call): Promise<Solution> {
    const { id, version, digest, settings, aspects } = old;
    // With the definitions locked, no dimension can go between the check and the commit.
    const world = { ...(await this.solutions.world(call)), reach: new Reach(await this.design.lockSchema(call)) };
    const definition = await this.definitions.of(call.db, id, old);
    let solution = old;
    for (const target of TARGETS.slice(0, TARGETS.indexOf(to) + 1)) {
      const variables = { ...(target === 'testing' && aspects.variables?.current), ...aspects.variables?.[target] };
      const [was, release] = [aspects[target], { version, digest, settings, variables }];
      checkFit(definition, release, target, world);
      const earlier = was && (await this.definitions.of(call.db, id, was));
      const differences = target === to ? differencesOf(earlier, definition, world.reach) : [];
      const parts = (side: 'before' | 'after'): JsonObject =>
        flatOutline(
          differences.map((of) => of[side]),
          world.groups,
        );
      solution = await this.solutions.put(call, solution, target, release, {
        before: was && { ...releaseOutline(was, world), ...parts('before') },
        after: { ...releaseOutline(release, world), ...parts('after') },
      });
    }
    return solution;
  }
}

class Unpublish extends SolutionRef {
  @Doc('With testing, it leaves both.') @Default('production') @IsOneOf(TARGETS) readonly from!: Target;
}

@Tool({
  ...CHANGES_A_SOLUTION,
  name: 'solution_unpublish',
  summary: 'Take a solution out of production.',
  level: 'ask',
  idempotent: true,
  input: Unpublish,
  refuses: WRITE_REFUSALS,
  example: { solution: 'billing' },
})
export class UnpublishTool extends SolutionTool<Unpublish> {
  protected async change(old: Solution, { from }: Unpublish, call: Call): Promise<Solution> {
    const solution = await this.solutions.unpublish(call, old, 'production');
    return from === 'testing' ? this.solutions.unpublish(call, solution, from) : solution;
  }
}

class EnvironmentPage extends PageOf(EnvironmentSummary) {}

@Tool({
  name: 'environment_search',
  summary: "List a solution's environments: current, testing and production, each with its version and address.",
  effect: 'read',
  level: 'allow',
  permission: 'solutions:build',
  input: SearchInSolution,
  output: EnvironmentPage,
  refuses: ['not_found'],
  example: { solution: 'billing' },
})
export class SearchEnvironmentsTool implements Handler<SearchInSolution, EnvironmentPage> {
  constructor(
    private readonly solutions: Solutions,
    private readonly views: SolutionViews,
  ) {}

  async run(search: SearchInSolution, call: Call): Promise<EnvironmentPage> {
    const solution = await this.solutions.named(call, search.solution);
    return pageOf(this.views.environments(call.seat, solution), search, ({ name }) => name);
  }
}
