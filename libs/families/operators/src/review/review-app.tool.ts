import { Apps, Listings, ListingState } from '@remit/apps';
import { Doc, IsName, IsOneOf, quote, Refusal, Tool } from '@remit/kernel';
import type { Call, Handler } from '@remit/pipeline';
import { IsInt, IsOptional, IsString, MaxLength } from 'class-validator';
import { OfWorkspace, Targets } from '../targets.js';

class ReviewApp extends OfWorkspace {
  @Doc("The app's name.") @IsName() readonly app!: string;
  @Doc('The number of the deployment that was reviewed.') @IsInt() readonly deployment!: number;
  @Doc('fail also takes a listed deployment out.') @IsOneOf(['pass', 'fail']) readonly verdict!: 'pass' | 'fail';
  @Doc('What its publisher is told.') @IsOptional() @IsString() @MaxLength(2000) readonly note?: string;
}

@Tool({
  name: 'app_review',
  summary: 'Pass or fail a deployment that was submitted to the directory. The one that passes is what others install.',
  effect: 'execute',
  level: 'none',
  permission: 'instance:operate',
  input: ReviewApp,
  output: ListingState,
  refuses: ['not_found', 'stale'],
  example: { slug: 'acme', app: 'help-desk', deployment: 1, verdict: 'pass' },
})
export class ReviewAppTool implements Handler<ReviewApp, ListingState> {
  constructor(
    private readonly targets: Targets,
    private readonly apps: Apps,
    private readonly listings: Listings,
  ) {}

  run({ slug, app: name, deployment, verdict, note }: ReviewApp, call: Call): Promise<ListingState> {
    return this.targets.within(call, slug, async () =>
      this.listings.change(call, await this.apps.find(call, name), ({ submitted, passed }) => {
        const said = { note: note ?? null };
        if (submitted?.number === deployment) {
          return { ...said, submitted: null, passed: verdict === 'pass' ? submitted : passed };
        }
        if (verdict === 'fail' && passed?.number === deployment) return { ...said, passed: null };
        if (!submitted) throw new Refusal('not_found', `No deployment of ${quote(name)} awaits review.`);
        throw new Refusal(
          'stale',
          `The deployment that awaits review is now number ${submitted.number}. Read that one.`,
        );
      }),
    );
  }
}
