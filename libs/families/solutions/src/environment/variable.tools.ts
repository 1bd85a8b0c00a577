import { Inject } from '@nestjs/common';
import { Doc, IsOneOf, PageOf, pageOf, quote, Refusal, Tool } from '@remit/kernel';
import type { Call, Handler } from '@remit/pipeline';
import { IsString, Matches, MaxLength } from 'class-validator';
import { Edits } from '../edit/edits.js';
import { choices } from '../model/model.js';
import { MaybeOneOf, SearchInSolution, SolutionRef, Text } from '../model/options.js';
import { WRITE_REFUSALS } from '../solution/solution-tool.js';
import { ENVIRONMENTS, type Environment } from '../solution/solution.shapes.js';
import { Solutions } from '../solution/solutions.js';

const MOST_VARIABLES = 200;

class Variable {
  @Doc('Its environment.') @IsOneOf(ENVIRONMENTS) readonly environment!: Environment;
  @Text('Its name.') readonly name!: string;
  @Text('Its value.') readonly value!: string;
}

class VariableRef extends SolutionRef {
  @Doc('Testing has those of current too.') @IsOneOf(ENVIRONMENTS) readonly environment!: Environment;
  @Doc('As in {{variables.<name>}}.') @IsString() @Matches(/^[A-Za-z]\w{0,99}$/) readonly name!: string;
}

class SetVariable extends VariableRef {
  @Doc('Its value. It is no secret.') @IsString() @MaxLength(4000) readonly value!: string;
}

const CHANGES_A_VARIABLE = { effect: 'execute', permission: 'solutions:build', output: Variable } as const;
const EXAMPLE = { solution: 'billing', environment: 'production', name: 'LIMIT' } as const;

abstract class VariableTool implements Handler<VariableRef & Partial<SetVariable>, Variable> {
  @Inject(Solutions) private readonly solutions!: Solutions;
  @Inject(Edits) private readonly edits!: Edits;
  protected readonly creates: boolean = false;

  /** Without a value, the variable is removed. */
  async run({ environment, name, value, ...ref }: VariableRef & Partial<SetVariable>, call: Call): Promise<Variable> {
    const solution = await this.edits.solution(call, ref.solution);
    const values = new Map(Object.entries(solution.aspects.variables?.[environment] ?? {}));
    const old = values.get(name);
    if (this.creates && old !== undefined)
      throw new Refusal('taken', `${environment} has a variable ${name} already. Use variable_set.`);
    if (!this.creates && old === undefined) {
      throw new Refusal(
        'not_found',
        `${environment} has no variable ${quote(name)}.${choices(name, [...values.keys()])}`,
      );
    }
    if (value === undefined) values.delete(name);
    else values.set(name, value);
    if (values.size > MOST_VARIABLES)
      throw new Refusal('too_large', `An environment takes at most ${MOST_VARIABLES} variables.`);

    const variables = { ...solution.aspects.variables, [environment]: Object.fromEntries(values) };
    const label = `${name} in ${environment}`;
    await this.solutions.put(call, solution, 'variables', variables, {
      before: { [label]: old },
      after: { [label]: value },
    });
    return { environment, name, value: value ?? old ?? '' };
  }
}

@Tool({
  ...CHANGES_A_VARIABLE,
  name: 'variable_create',
  summary:
    "Add a variable to one of a solution's environments. In testing and production it takes effect at the next publish.",
  level: 'allow',
  additive: true,
  input: SetVariable,
  refuses: [...WRITE_REFUSALS, 'taken'],
  example: { ...EXAMPLE, name: 'APPROVAL_ABOVE', value: '500' },
})
export class CreateVariableTool extends VariableTool {
  protected override readonly creates = true;
}

@Tool({
  ...CHANGES_A_VARIABLE,
  name: 'variable_set',
  summary: "Change a solution's variable, from the next publish on.",
  level: 'allow',
  idempotent: true,
  input: SetVariable,
  refuses: WRITE_REFUSALS,
  example: { ...EXAMPLE, value: '750' },
})
export class SetVariableTool extends VariableTool {}

@Tool({
  ...CHANGES_A_VARIABLE,
  name: 'variable_archive',
  summary: "Remove a solution's variable, from the next publish on.",
  level: 'ask',
  input: VariableRef,
  refuses: WRITE_REFUSALS,
  example: EXAMPLE,
})
export class ArchiveVariableTool extends VariableTool {}

class SearchVariables extends SearchInSolution {
  @MaybeOneOf('Only those of this one.', ENVIRONMENTS) readonly environment?: Environment;
}

class VariablePage extends PageOf(Variable) {}

@Tool({
  name: 'variable_search',
  summary: "List a solution's variables by environment. They are not secret.",
  effect: 'read',
  level: 'allow',
  permission: 'solutions:build',
  input: SearchVariables,
  output: VariablePage,
  refuses: ['not_found'],
  example: { solution: 'billing' },
})
export class SearchVariablesTool implements Handler<SearchVariables, VariablePage> {
  constructor(private readonly solutions: Solutions) {}

  async run(search: SearchVariables, call: Call): Promise<VariablePage> {
    const { variables = {} } = (await this.solutions.named(call, search.solution)).aspects;
    const all = (search.environment ? [search.environment] : ENVIRONMENTS).flatMap((environment) =>
      Object.entries(variables[environment] ?? {}).map(([name, value]) => ({ environment, name, value })),
    );
    return pageOf(all, search, ({ name, value }) => `${name} ${value}`);
  }
}
