import { FileContent, Listings, readContent, Runner } from '@remit/apps';
import { Doc, exampleId, IsId, IsListOf, IsShape, Refusal, Tool } from '@remit/kernel';
import type { Call, Handler } from '@remit/pipeline';
import { IsInt, IsOptional, IsString } from 'class-validator';

class ShowReview {
  @Doc("The listing's id.") @IsId() readonly listing!: string;
  @Doc('The number of its submitted or listed deployment.') @IsInt() readonly deployment!: number;
  @Doc('A file to read.') @IsOptional() @IsString() readonly path?: string;
}

class ReviewedCode {
  @Doc('The commit.') @IsString() readonly commit!: string;
  @Doc('All of its files.') @IsListOf({ type: 'string' }) readonly paths!: readonly string[];

  @Doc("Those among them that are not as the app seed's.")
  @IsListOf({ type: 'string' })
  readonly changed!: readonly string[];

  @Doc('The file that was asked for.') @IsOptional() @IsShape(FileContent) readonly file?: FileContent;
}

@Tool({
  name: 'app_review_show',
  summary: "Read the code of a deployment that was submitted to the directory, and nothing else of its publisher's.",
  effect: 'read',
  level: 'none',
  permission: 'instance:operate',
  input: ShowReview,
  output: ReviewedCode,
  refuses: ['not_found'],
  example: { listing: exampleId('listing'), deployment: 1, path: 'src/index.ts' },
})
export class ShowReviewTool implements Handler<ShowReview, ReviewedCode> {
  constructor(
    private readonly listings: Listings,
    private readonly runner: Runner,
  ) {}

  async run({ listing, deployment, path }: ShowReview, { db }: Call): Promise<ReviewedCode> {
    const stages = await Promise.all([
      this.listings.at(db, listing, 'submitted'),
      this.listings.at(db, listing, 'passed'),
    ]);
    const offered = stages.find((each) => each?.edition.number === deployment);
    if (!offered) throw new Refusal('not_found', 'That deployment is neither in review nor listed.');
    const machine = await this.runner.machine();
    const [repository, head] = [machine.repository(offered.appId), offered.edition.commit];
    const [tree, seed] = [
      await repository.tree(head),
      await machine.seed.repository.tree((await machine.seed.latest()).commit),
    ];
    const paths = [...tree.keys()];
    return {
      ...{ commit: head, paths, changed: paths.filter((each) => tree.get(each)?.blob !== seed.get(each)?.blob) },
      file: path === undefined ? undefined : await readContent({ repository, head }, { path }),
    };
  }
}
