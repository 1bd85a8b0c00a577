import { cp } from 'node:fs/promises';
import { Inject } from '@nestjs/common';
import { Doc, exampleId, IsId, IsName, newId, Tool } from '@remit/kernel';
import type { Call, Performance } from '@remit/pipeline';
import { remove, type Edits, type Repository } from '@remit/sandbox';
import { IsOptional } from 'class-validator';
import type { App } from '../app/app.entity.js';
import { AppSummary } from '../app/app.shapes.js';
import { MAIN, refOf } from '../branch/branch.entity.js';
import { AppAccounts } from '../outbound/app-accounts.js';
import type { Machine } from '../runner/machine.js';
import { OutsideTool, planned, type Prepared } from '../runner/outside-tool.js';
import { listedApp } from './directory.shapes.js';
import { Listings, type Offered } from './listings.js';

class InstallApp {
  @Doc("The listing's id, from app_public_search.") @IsId() readonly listing!: string;
  @Doc('Its name here. Default: the name in the directory.') @IsOptional() @IsName() readonly name?: string;
}

interface Installation {
  readonly app: App;
  readonly offered: Offered;
}

const ancestry = async (repository: Repository, commit: string): Promise<string[]> =>
  (await repository.run(['rev-list', commit])).toString().split('\n').filter(Boolean);

@Tool({
  name: 'app_install',
  summary:
    'Install an app from the directory as a private app of this workspace, with an empty database and no settings. ' +
    'It is served for as long as it stays listed.',
  effect: 'execute',
  level: 'ask',
  permission: 'apps:build',
  additive: true,
  input: InstallApp,
  output: AppSummary,
  refuses: ['app_limit', 'not_public', 'taken', 'build_failed'],
  example: { listing: exampleId('listing'), name: 'our-help-desk' },
})
export class InstallAppTool extends OutsideTool<InstallApp, AppSummary, Installation> {
  @Inject(Listings) private readonly listings!: Listings;
  @Inject(AppAccounts) private readonly accounts!: AppAccounts;

  async widens({ listing }: InstallApp, { db }: Call): Promise<boolean> {
    return (await this.listings.offered(db, listing)).edition.manifest.tools.length > 0;
  }

  protected async prepare({ listing, name }: InstallApp, call: Call): Promise<Prepared<Installation>> {
    const offered = await this.listings.offered(call.db, listing);
    const app = await this.apps.draft(call, name ?? offered.name);
    const { publisher, description, tools, settings, schedules, webhooks } = listedApp(offered, offered.edition);
    const needs = Object.entries({ settings, schedules, webhooks }).filter(([, names]) => names.length > 0);
    const fields = {
      ...{ publisher, description, commit: offered.edition.commit, url: this.apps.summaryOf(app).url },
      ...Object.fromEntries(needs.map(([kind, names]) => [kind, names.join(', ')])),
    };
    return {
      payload: { app, offered },
      changes: async () => [
        planned(call, 'create', 'app', app.name, fields),
        ...(await this.accounts.plan(call, app, tools)),
      ],
    };
  }

  async perform({ app, offered }: Installation, performance: Performance): Promise<AppSummary> {
    if (!(await this.releases.deployment(this.reader(performance), app.id, performance.execId))) {
      const machine = await this.runner.machine();
      const commit = await this.copyCode(machine, { app, offered }, performance);
      const [site, release] = [machine.site(app), { commit, data: newId() }];
      const published = machine.site({ workspaceId: offered.workspaceId, id: offered.appId });
      await site.bundle(commit).copyFrom(published.bundle(offered.edition.commit));
      const record = (migrations: string[]): Promise<void> =>
        this.write(performance, async (writer) => {
          await this.listings.offered(writer.tx, offered.id);
          await this.apps.add(writer, app);
          writer.tx.send('INSERT INTO app_installation VALUES ($1, $2, $3)', [app.workspaceId, app.id, offered.id]);
          const { manifest } = offered.edition;
          await this.releases.deploy(writer, performance, { app, release, kind: 'installation', migrations, manifest });
        });
      await site.switchTo({ ...release, record });
      await site.sleep();
    }
    await this.releases.announce(performance, app);
    return this.apps.summaryOf(app);
  }

  /** One commit on the seed that the app grew from: the publisher's history stays theirs, and seed updates merge. */
  private async copyCode(machine: Machine, { app, offered }: Installation, { caller }: Performance): Promise<string> {
    const [source, target, { seed }] = [machine.repository(offered.appId), machine.repository(app.id), machine];
    const { commit } = offered.edition;
    const seeds = await ancestry(seed.repository, (await seed.latest()).commit);
    const theirs = new Set(await ancestry(source, commit));
    const parents = seeds.filter((each) => theirs.has(each)).slice(0, 1);
    await remove(target.folder);
    await cp(seed.repository.folder, target.folder, { recursive: true });
    target.drop(refOf(MAIN));

    const tree = await source.tree(commit);
    const contents = await source.read(tree);
    const inSeed = parents[0] === undefined ? [] : [...(await target.tree(parents[0])).keys()];
    const edits: Edits = new Map([
      ...inSeed.map((path) => [path, null] as const),
      ...[...contents].map(([path, content]) => [path, { content, mode: tree.get(path)?.mode }] as const),
    ]);
    return target.commit({
      ref: refOf(MAIN),
      parents,
      edits,
      message: `Install ${offered.name}`,
      author: caller.person,
    });
  }
}
