import { Tool } from '@remit/kernel';
import type { Call, Performance } from '@remit/pipeline';
import { EXAMPLE_BRANCH, OfBranch } from '../app/app.shapes.js';
import { OutsideTool, planned, type Prepared } from '../runner/outside-tool.js';
import { branchEnded } from './branch-tool.js';
import { refOf } from './branch.entity.js';
import { Committed } from './branch.shapes.js';

interface Closing {
  readonly appId: string;
  readonly sandbox: string;
  readonly commit: string;
}

@Tool({
  name: 'app_branch_close',
  summary: "Close a branch without promoting it. Its sandbox, preview and preview's data are purged. Its commits stay.",
  effect: 'execute',
  level: 'ask',
  permission: 'apps:build',
  input: OfBranch,
  output: Committed,
  refuses: ['not_found', 'no_branch', 'busy'],
  example: EXAMPLE_BRANCH,
})
export class CloseBranchTool extends OutsideTool<OfBranch, Committed, Closing> {
  protected async prepare(input: OfBranch, call: Call): Promise<Prepared<Closing>> {
    const app = await this.apps.find(call, input.app);
    const branch = await this.branches.find(call, app, input.branch);
    await this.branches.checkIdle(call, branch);
    const commit = (await this.runner.machine()).repository(app.id).head(refOf(branch.name));
    return {
      payload: { appId: app.id, sandbox: branch.id, commit },
      changes: () => [planned(call, 'archive', 'branch', branch.name, { app: app.name, commit })],
    };
  }

  async perform({ appId, sandbox, commit }: Closing, performance: Performance): Promise<Committed> {
    const [db, machine] = [this.reader(performance), await this.runner.machine()];
    await machine.inTurn(sandbox, async () => {
      const branch = await this.branches.byId(db, sandbox);
      if (!branch || branch.state === 'promoted') throw branchEnded();
      await machine.inTurn(appId, async () => {
        if (branch.state === 'open')
          await this.write(performance, (writer) => this.branches.end(writer, branch, 'closed'));
        await this.branches.purge(db, branch);
      });
    });
    return { commit };
  }
}
