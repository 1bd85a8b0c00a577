import { Default, Doc, Refusal, Tool } from '@remit/kernel';
import type { Call, Handler } from '@remit/pipeline';
import { IsBoolean, IsOptional, IsString, MaxLength } from 'class-validator';
import { EXAMPLE_APP, OfApp } from '../app/app.shapes.js';
import { Apps } from '../app/apps.js';
import { Releases } from '../release/releases.js';
import { ListingState } from './directory.shapes.js';
import { Listings } from './listings.js';

class PublishApp extends OfApp {
  @Doc('What the app does, for the directory.')
  @IsOptional()
  @IsString()
  @MaxLength(1000)
  readonly description?: string;

  @Doc('False takes it out of the directory, and installed copies stop being served.')
  @Default(true)
  @IsBoolean()
  readonly listed!: boolean;
}

@Tool({
  name: 'app_publish',
  summary:
    "Submit an app's current deployment for an operator's review. Once it passes, any workspace can install and " +
    'read that code, without its history, data or settings.',
  effect: 'execute',
  level: 'ask',
  permission: 'apps:build',
  answeredBy: 'admin',
  idempotent: true,
  input: PublishApp,
  output: ListingState,
  refuses: ['not_found'],
  example: { ...EXAMPLE_APP, description: 'Tickets for a small support team.' },
})
export class PublishAppTool implements Handler<PublishApp, ListingState> {
  constructor(
    private readonly apps: Apps,
    private readonly releases: Releases,
    private readonly listings: Listings,
  ) {}

  widens({ listed }: PublishApp): Promise<boolean> {
    return Promise.resolve(listed);
  }

  async run(input: PublishApp, call: Call): Promise<ListingState> {
    const app = await this.apps.find(call, input.app);
    const { id: deployment, number, commit, manifest } = await this.releases.current(call.db, app.id);
    return this.listings.change(call, app, ({ submitted, passed }) => {
      if (!input.listed) {
        if (!submitted && !passed) throw new Refusal('not_found', `${app.name} is neither listed nor in review.`);
        return { submitted: null, passed: null };
      }
      const description = input.description ?? (submitted ?? passed)?.description ?? '';
      const isListed = passed?.deployment === deployment && passed.description === description;
      return { submitted: isListed ? null : { deployment, number, commit, description, manifest }, note: null };
    });
  }
}
