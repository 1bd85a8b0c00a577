import { Injectable } from '@nestjs/common';
import { didYouMean, quote, Refusal } from '@remit/kernel';
import type { Call } from '@remit/pipeline';
import { checkedPath, type Repository, type Tree } from '@remit/sandbox';
import type { App } from '../app/app.entity.js';
import type { OfBranch } from '../app/app.shapes.js';
import { Apps } from '../app/apps.js';
import { MAIN, refOf, SEED } from '../branch/branch.entity.js';
import { Branches } from '../branch/branches.js';
import { Releases } from '../release/releases.js';
import { Runner } from '../runner/runner.js';

export interface Snapshot {
  readonly repository: Repository;
  readonly head: string;
}

export const READABLE_BRANCH = 'An open branch, main, or seed for the latest app seed.';

export async function fileIn(
  { repository, head }: Snapshot,
  given: string,
): Promise<{ path: string; content: Buffer; mode: string }> {
  const [path, tree]: [string, Tree] = [checkedPath(given), await repository.tree(head)];
  const entry = tree.get(path);
  const content = entry && (await repository.read([[path, entry]])).get(path);
  if (!content) throw new Refusal('not_found', `There is no file ${quote(path)}.${didYouMean(path, tree.keys())}`);
  return { path, content, mode: entry.mode };
}

/** The code that a read is about. It comes from git, so no sandbox has to be free. */
@Injectable()
export class Snapshots {
  constructor(
    private readonly apps: Apps,
    private readonly branches: Branches,
    private readonly releases: Releases,
    private readonly runner: Runner,
  ) {}

  async of({ app: name, branch }: OfBranch, call: Call): Promise<Snapshot & { app: App }> {
    const app = await this.apps.find(call, name);
    const machine = await this.runner.machine();
    if (branch === SEED)
      return { app, repository: machine.seed.repository, head: (await machine.seed.latest()).commit };
    const repository = machine.repository(app.id);
    if (branch === MAIN) return { app, repository, head: await this.releases.main(call.db, app.id) };
    return { app, repository, head: repository.head(refOf((await this.branches.find(call, app, branch)).name)) };
  }
}
