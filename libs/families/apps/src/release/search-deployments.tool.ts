import { pageOf, PageOf, Tool } from '@remit/kernel';
import type { Call, Handler } from '@remit/pipeline';
import { EXAMPLE_APP, SearchInApp } from '../app/app.shapes.js';
import { Apps } from '../app/apps.js';
import { DeploymentSummary } from './release.shapes.js';
import { Releases } from './releases.js';

class DeploymentPage extends PageOf(DeploymentSummary) {}

@Tool({
  name: 'app_deployment_search',
  summary: "List the deployments of an app's production, newest first, with the current one marked.",
  effect: 'read',
  level: 'allow',
  permission: 'apps:build',
  input: SearchInApp,
  output: DeploymentPage,
  refuses: ['not_found'],
  example: EXAMPLE_APP,
})
export class SearchDeploymentsTool implements Handler<SearchInApp, DeploymentPage> {
  constructor(
    private readonly apps: Apps,
    private readonly releases: Releases,
  ) {}

  async run(search: SearchInApp, call: Call): Promise<DeploymentPage> {
    const app = await this.apps.find(call, search.app);
    const deployments = await this.releases.deployments(call.db, app.id);
    return pageOf(deployments, search, ({ kind, branch, commit, person }) => [kind, branch, commit, person].join(' '));
  }
}
