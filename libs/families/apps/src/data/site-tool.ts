import type { Written } from '@remit/database';
import type { Site } from '@remit/hosting';
import { Refusal } from '@remit/kernel';
import type { Call, Performance } from '@remit/pipeline';
import type { OfSite } from '../app/app.shapes.js';
import { branchEnded } from '../branch/branch-tool.js';
import { requireRelease } from '../release/releases.js';
import { OutsideTool, type Prepared } from '../runner/outside-tool.js';

export interface SiteJob<Input> {
  readonly input: Input;
  readonly appId: string;
  readonly branchId?: string;
}

export const interrupted = (): Refusal =>
  new Refusal('outcome_unknown', 'The call was interrupted, and may have applied. Check before repeating it.');

/** A tool that acts on a running production or preview. */
export abstract class SiteTool<Input extends OfSite, Output extends object> extends OutsideTool<
  Input,
  Output,
  SiteJob<Input>
> {
  /** Refuses what the work would, and describes it. */
  protected abstract check(input: Input, siteName: string, call: Call): Written;

  protected abstract work(input: Input, site: Site, label: string, performance: Performance): Promise<Output>;

  protected async prepare(input: Input, call: Call): Promise<Prepared<SiteJob<Input>>> {
    const app = await this.apps.find(call, input.app);
    const branch = input.branch === undefined ? undefined : await this.branches.find(call, app, input.branch);
    if (branch) await requireRelease(call.db, branch.id);
    const change = this.check(
      input,
      branch ? `the preview ${branch.name} of ${app.name}` : `the production of ${app.name}`,
      call,
    );
    return { payload: { input, appId: app.id, branchId: branch?.id }, changes: () => [change] };
  }

  async perform({ input, appId, branchId }: SiteJob<Input>, performance: Performance): Promise<Output> {
    const db = this.reader(performance);
    const app = await this.apps.byId(db, appId);
    const branch = branchId === undefined ? undefined : await this.branches.byId(db, branchId);
    if (branchId !== undefined && branch?.state !== 'open') throw branchEnded();
    const place = branch ?? app;
    return this.work(input, (await this.runner.machine()).site(place), place.label, performance);
  }
}
