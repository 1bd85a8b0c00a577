import { Tool } from '@remit/kernel';
import { EXAMPLE_BRANCH, OfBranch } from '../app/app.shapes.js';
import { Ran, SANDBOX_REFUSALS } from './sandbox.shapes.js';
import { ScriptTool } from './script-tool.js';

@Tool({
  name: 'app_check',
  summary: "Run a branch's lint and type checks in its sandbox. An exit_code other than 0 means that they failed.",
  effect: 'execute',
  level: 'allow',
  permission: 'apps:build',
  additive: true,
  idempotent: true,
  input: OfBranch,
  output: Ran,
  refuses: [...SANDBOX_REFUSALS, 'build_failed'],
  example: EXAMPLE_BRANCH,
})
export class CheckAppTool extends ScriptTool {
  protected readonly script = 'check';
}
