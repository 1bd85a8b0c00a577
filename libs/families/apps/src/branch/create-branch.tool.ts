import { hostNameOf, labelOf } from '@remit/hosting';
import { quote, Refusal, Tool } from '@remit/kernel';
import type { Call, Performance } from '@remit/pipeline';
import { EXAMPLE_BRANCH, OfBranch } from '../app/app.shapes.js';
import { OutsideTool, planned, type Prepared } from '../runner/outside-tool.js';
import { branchEnded } from './branch-tool.js';
import { refOf, type Branch } from './branch.entity.js';
import { BranchSummary } from './branch.shapes.js';

const NAME = /^(?!(main|seed|head|refs)(\/|$))(?!.*\.lock(\/|$))[a-z0-9]+([._/-][a-z0-9]+)*$/i;

/** git keeps a branch as a file, and `a/b` needs `a` to be a folder. */
function checkRoom(name: string, open: readonly Branch[]): void {
  const other = open.find((branch) => branch.name.startsWith(`${name}/`) || name.startsWith(`${branch.name}/`));
  if (other)
    throw new Refusal('taken', `git cannot have ${quote(name)} beside ${quote(other.name)}. Choose another name.`);
}

@Tool({
  name: 'app_branch_create',
  summary: 'Cut a branch from main, or join the open one of that name. Every change to an app is made on a branch.',
  effect: 'execute',
  level: 'allow',
  permission: 'apps:build',
  additive: true,
  idempotent: true,
  input: OfBranch,
  output: BranchSummary,
  refuses: ['not_found', 'taken', 'branch_limit'],
  example: EXAMPLE_BRANCH,
})
export class CreateBranchTool extends OutsideTool<OfBranch, BranchSummary, Branch> {
  protected async prepare({ app: appName, branch: name }: OfBranch, call: Call): Promise<Prepared<Branch>> {
    const app = await this.apps.find(call, appName);
    if (!NAME.test(name)) {
      const form = 'Use letters and digits joined by - _ . or /, such as "add-tickets", and not main or seed.';
      throw new Refusal('invalid', `${quote(name)} cannot be the name of a branch. ${form}`);
    }
    const open = await this.branches.open(call.db, app.id);
    checkRoom(name, open);
    call.concerns({ branch: name });
    const label = labelOf(name, hostNameOf(app.name), call.seat.workspace.slug);
    const joins = open.some((branch) => branch.name === name);
    if (!joins) await this.branches.checkPlan(call.tx, app.id);
    return {
      payload: {
        workspaceId: app.workspaceId,
        id: call.newId(),
        appId: app.id,
        name,
        label,
        state: 'open',
        version: 1,
      },
      changes: () => (joins ? [] : [planned(call, 'create', 'branch', name, { app: app.name })]),
    };
  }

  async perform(branch: Branch, performance: Performance): Promise<BranchSummary> {
    const [{ appId, name }, db, machine] = [branch, this.reader(performance), await this.runner.machine()];
    await machine.inTurn(appId, async () => {
      const open = await this.branches.open(db, appId);
      if (open.some((other) => other.name === name)) return;
      checkRoom(name, open);
      machine.repository(appId).point(refOf(name), await this.releases.main(db, appId));
      await machine.mirror?.keep(appId);
      await this.write(performance, (writer) => this.branches.add(writer, branch));
    });
    const summary = (await this.branches.summaries(db, appId)).find((other) => other.name === name);
    if (!summary) throw branchEnded();
    return summary;
  }
}
