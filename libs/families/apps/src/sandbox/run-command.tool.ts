import { Default, Doc, IsListOf, quote, Refusal, Tool } from '@remit/kernel';
import type { Call, Performance } from '@remit/pipeline';
import { SANDBOX_LIMITS } from '@remit/sandbox';
import { IsInt, IsString, Max, MaxLength, Min, MinLength } from 'class-validator';
import { EXAMPLE_BRANCH, OfBranch } from '../app/app.shapes.js';
import { BranchTool, type Describe, type OnBranch } from '../branch/branch-tool.js';
import { planned } from '../runner/outside-tool.js';
import { Ran, SANDBOX_REFUSALS } from './sandbox.shapes.js';

class RunCommand extends OfBranch {
  @Doc("A bash command, run in the app's root.") @IsString() @MinLength(1) @MaxLength(30_000) readonly command!: string;

  @Doc('How long it may run.')
  @Default(SANDBOX_LIMITS.seconds)
  @IsInt()
  @Min(1)
  @Max(600)
  readonly timeout_seconds!: number;
}

class CommandResult extends Ran {
  @Doc('The files that it changed, now committed.') @IsListOf({ type: 'string' }) readonly changed!: readonly string[];

  @Doc('What it made that cannot be committed, such as symbolic links.')
  @IsListOf({ type: 'string' })
  readonly left_out!: readonly string[];
}

@Tool({
  name: 'app_command_run',
  summary:
    "Run a shell command in a branch's sandbox, which has bun and reaches only the package registry. " +
    'The files that it changes are committed, unless a limit stops it.',
  effect: 'execute',
  level: 'allow',
  permission: 'apps:build',
  input: RunCommand,
  output: CommandResult,
  refuses: SANDBOX_REFUSALS,
  example: { ...EXAMPLE_BRANCH, command: 'wc -l src/*.ts' },
})
export class RunCommandTool extends BranchTool<RunCommand, CommandResult> {
  protected check({ command }: RunCommand, { app, branch, head }: OnBranch, call: Call): Describe {
    return () => [planned(call, 'update', 'branch', branch.name, { app: app.name, commit: head, command })];
  }

  protected async work(input: RunCommand, on: OnBranch, performance: Performance): Promise<CommandResult> {
    const earlier = await this.committedBefore(on, performance);
    if (earlier) {
      throw new Refusal(
        'outcome_unknown',
        `Remit restarted and lost the output. The command's changes are in ${earlier}.`,
      );
    }
    const limits = { seconds: input.timeout_seconds, signal: performance.signal };
    const { exitCode, output, edits, leftOut } = await on.machine
      .workshop(on.branch)
      .command(on.head, input.command, limits);
    const message = `Run ${quote(input.command)}`;
    const commit = edits.size === 0 ? on.head : await this.commit(on, performance, { edits, message });
    return { exit_code: exitCode, output, commit, changed: [...edits.keys()].sort(), left_out: leftOut.slice(0, 100) };
  }
}
