import type { Written } from '@remit/database';
import { Refusal } from '@remit/kernel';
import type { Call, Performance } from '@remit/pipeline';
import type { Draft, Repository } from '@remit/sandbox';
import type { App } from '../app/app.entity.js';
import type { OfBranch } from '../app/app.shapes.js';
import { commitFor } from '../code/commits.js';
import type { Machine } from '../runner/machine.js';
import { OutsideTool, type Prepared } from '../runner/outside-tool.js';
import { refOf, type Branch } from './branch.entity.js';

/** An open branch, as it stands. */
export interface OnBranch {
  readonly app: App;
  readonly branch: Branch;
  readonly machine: Machine;
  readonly repository: Repository;
  readonly head: string;
}

export interface BranchJob<Input> {
  readonly input: Input;
  readonly branchId: string;
  /** Set if the exec occupies the branch's sandbox. */
  readonly sandbox?: string;
}

export const branchEnded = (): Refusal => new Refusal('no_branch', 'The branch has ended since the call was made.');

/** A tool that works on one open branch, while no other does. */
export abstract class BranchTool<Input extends OfBranch, Output extends object> extends OutsideTool<
  Input,
  Output,
  BranchJob<Input>
> {
  /** False for work that is over in a moment, so that calls made together wait their turn and are not refused. */
  protected readonly occupies: boolean = true;

  get sandboxed(): boolean {
    return this.occupies;
  }

  /** Refuses what the work would, and returns how to describe it. */
  protected abstract check(input: Input, on: OnBranch, call: Call): Promise<Describe> | Describe;

  protected abstract work(input: Input, on: OnBranch, performance: Performance): Promise<Output>;

  protected async prepare(input: Input, call: Call): Promise<Prepared<BranchJob<Input>>> {
    const app = await this.apps.find(call, input.app);
    const branch = await this.branches.find(call, app, input.branch);
    await this.branches.checkIdle(call, branch);
    const changes = await this.check(input, await this.on(app, branch), call);
    return { payload: { input, branchId: branch.id, ...(this.occupies && { sandbox: branch.id }) }, changes };
  }

  async perform({ input, branchId }: BranchJob<Input>, performance: Performance): Promise<Output> {
    const db = this.reader(performance);
    return (await this.runner.machine()).inTurn(branchId, async () => {
      const branch = await this.branches.byId(db, branchId);
      if (branch?.state !== 'open') throw branchEnded();
      const on = await this.on(await this.apps.byId(db, branch.appId), branch);
      return this.work(input, on, performance).finally(() => on.machine.mirror?.keepCode(branch.appId));
    });
  }

  protected commit(
    on: OnBranch,
    performance: Performance,
    draft: Pick<Draft, 'edits' | 'message'> & Partial<Draft>,
  ): Promise<string> {
    return commitFor(on, performance, { ref: refOf(on.branch.name), ...draft });
  }

  private async on(app: App, branch: Branch): Promise<OnBranch> {
    const machine = await this.runner.machine();
    const repository = machine.repository(app.id);
    return { app, branch, machine, repository, head: repository.head(refOf(branch.name)) };
  }
}

export type Describe = () => Written[] | Promise<Written[]>;
