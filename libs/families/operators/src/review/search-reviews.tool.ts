import { ListedApp, listedApp, Listings, STAGES, type Stage } from '@remit/apps';
import { Default, Doc, IsOneOf, PageOf, Search, Tool } from '@remit/kernel';
import type { Call, Handler } from '@remit/pipeline';
import { IsInt, IsString } from 'class-validator';

class SearchReviews extends Search {
  @Doc('Those that await review, or those that are listed.')
  @Default('submitted')
  @IsOneOf(STAGES)
  readonly stage!: Stage;
}

class Submission extends ListedApp {
  @Doc("The slug of its publisher's workspace.") @IsString() readonly slug!: string;
  @Doc("The deployment's number, which app_review takes.") @IsInt() readonly deployment!: number;
}

class SubmissionPage extends PageOf(Submission) {}

@Tool({
  name: 'app_review_search',
  summary: "List every workspace's apps that await review, or that have passed.",
  effect: 'read',
  level: 'none',
  permission: 'instance:operate',
  input: SearchReviews,
  output: SubmissionPage,
  refuses: [],
  example: { keyword: 'invoices' },
})
export class SearchReviewsTool implements Handler<SearchReviews, SubmissionPage> {
  constructor(private readonly listings: Listings) {}

  async run(search: SearchReviews, call: Call): Promise<SubmissionPage> {
    const page = await this.listings.search(call.db, search.stage, search);
    const items = page.items.map(({ edition, ...offered }) => ({
      ...listedApp(offered, edition),
      ...{ slug: offered.slug, deployment: edition.number },
    }));
    return { ...page, items };
  }
}
