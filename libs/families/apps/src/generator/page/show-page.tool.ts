import { Tool } from '@remit/kernel';
import type { Call, Handler } from '@remit/pipeline';
import { EXAMPLE_BRANCH } from '../../app/app.shapes.js';
import { Snapshots } from '../../code/snapshots.js';
import { named } from '../declarations.js';
import { NamedOnBranch, READ_REFUSALS } from '../generator.shapes.js';
import { AppPage, readPages } from './pages.js';

@Tool({
  name: 'app_page_show',
  summary: 'Show one page as a branch has it.',
  effect: 'read',
  level: 'allow',
  permission: 'apps:build',
  input: NamedOnBranch,
  output: AppPage,
  refuses: READ_REFUSALS,
  example: { ...EXAMPLE_BRANCH, name: 'about' },
})
export class ShowPageTool implements Handler<NamedOnBranch, AppPage> {
  constructor(private readonly snapshots: Snapshots) {}

  async run(input: NamedOnBranch, call: Call): Promise<AppPage> {
    return named('page', input.name, await readPages(await this.snapshots.of(input, call)), ({ name }) => [name]);
  }
}
