import type { Call, Performance } from '@remit/pipeline';
import type { OfBranch } from '../app/app.shapes.js';
import { BranchTool, type Describe, type OnBranch } from '../branch/branch-tool.js';
import { planned } from '../runner/outside-tool.js';
import type { Ran } from './sandbox.shapes.js';

/** A tool that runs one of the scripts in the app's package.json, and changes nothing. */
export abstract class ScriptTool extends BranchTool<OfBranch, Ran> {
  protected abstract readonly script: string;

  protected check(_: OfBranch, { app, branch, head }: OnBranch, call: Call): Describe {
    return () => [planned(call, 'create', `${this.script} run`, `on ${branch.name}`, { app: app.name, commit: head })];
  }

  protected async work(_: OfBranch, { machine, branch, head }: OnBranch, { signal }: Performance): Promise<Ran> {
    const { exitCode, output } = await machine.workshop(branch).script(head, this.script, { signal });
    return { exit_code: exitCode, output, commit: head };
  }
}
