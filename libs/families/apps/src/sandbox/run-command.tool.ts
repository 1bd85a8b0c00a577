import { Doc, IsName, Tool } from '@remit/kernel';
import type { Call, Performance } from '@remit/pipeline';
import { EXAMPLE_BRANCH } from '../app/app.shapes.js';
import { BranchTool, type Describe, type OnBranch } from '../branch/branch-tool.js';
import { refOf } from '../branch/branch.entity.js';
import { planned } from '../runner/outside-tool.js';
import { Command, CommandResult, runCommand } from './commands.js';
import { SANDBOX_REFUSALS } from './sandbox.shapes.js';

class RunCommand extends Command {
  @Doc("The app's name.") @IsName() readonly app!: string;
  @Doc('The open branch.') @IsName() readonly branch!: string;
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

  protected work(input: RunCommand, on: OnBranch, performance: Performance): Promise<CommandResult> {
    const { machine, branch } = on;
    return runCommand(input, { ...on, ref: refOf(branch.name), workshop: machine.workshop(branch) }, performance);
  }
}
