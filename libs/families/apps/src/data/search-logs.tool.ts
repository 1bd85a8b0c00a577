import { LOG_KINDS, type LogEntry } from '@remit/hosting';
import { Doc, IsName, IsOneOf, IsTime, pageOf, PageOf, Tool } from '@remit/kernel';
import type { Call, Handler } from '@remit/pipeline';
import { IsOptional, IsString } from 'class-validator';
import { EXAMPLE_APP, SearchInApp } from '../app/app.shapes.js';
import { Apps } from '../app/apps.js';
import { Branches } from '../branch/branches.js';
import { Runner } from '../runner/runner.js';

class SearchLogs extends SearchInApp {
  @Doc('The branch whose preview is meant. Leave it out for production.')
  @IsOptional()
  @IsName()
  readonly branch?: string;
  @Doc('Only entries of this kind.') @IsOptional() @IsOneOf(LOG_KINDS) readonly kind?: LogEntry['kind'];
}

class LogLine {
  @Doc('When it was logged.') @IsTime() readonly at!: string;
  @Doc('What it is.') @IsOneOf(LOG_KINDS) readonly kind!: LogEntry['kind'];
  @Doc('What it says.') @IsString() readonly message!: string;
}

class LogPage extends PageOf(LogLine) {}

@Tool({
  name: 'app_log_search',
  summary: "Search the console output, errors and requests of an app's production or a preview, newest first.",
  effect: 'read',
  level: 'allow',
  permission: 'apps:build',
  input: SearchLogs,
  output: LogPage,
  refuses: ['not_found', 'no_branch'],
  example: { ...EXAMPLE_APP, kind: 'error' },
})
export class SearchLogsTool implements Handler<SearchLogs, LogPage> {
  constructor(
    private readonly apps: Apps,
    private readonly branches: Branches,
    private readonly runner: Runner,
  ) {}

  async run(search: SearchLogs, call: Call): Promise<LogPage> {
    const app = await this.apps.find(call, search.app);
    const place = search.branch === undefined ? app : await this.branches.find(call, app, search.branch);
    const entries = await (await this.runner.machine()).site(place).log.entries();
    return pageOf(
      entries.filter(({ kind }) => kind === (search.kind ?? kind)),
      search,
      ({ message }) => message,
    );
  }
}
