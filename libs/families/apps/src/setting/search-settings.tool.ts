import { pageOf, PageOf, Tool } from '@remit/kernel';
import type { Call, Handler } from '@remit/pipeline';
import { EXAMPLE_APP, SearchInApp } from '../app/app.shapes.js';
import { SettingTool } from './setting-tool.js';
import { SettingSummary } from './setting.shapes.js';

class SettingPage extends PageOf(SettingSummary) {}

@Tool({
  name: 'app_setting_search',
  summary:
    "List an app's settings, without secrets' values. Those that its remit.json declares and nobody has set come first.",
  effect: 'read',
  level: 'allow',
  permission: 'apps:build',
  input: SearchInApp,
  output: SettingPage,
  refuses: ['not_found'],
  example: EXAMPLE_APP,
})
export class SearchSettingsTool extends SettingTool implements Handler<SearchInApp, SettingPage> {
  async run(search: SearchInApp, call: Call): Promise<SettingPage> {
    const app = await this.apps.find(call, search.app);
    const [declared, set] = await Promise.all([this.declared(call, app), this.settings.summaries(call.db, app.id)]);
    const unset = [...declared.values()].filter(({ name }) => !set.some((setting) => setting.name === name));
    const all: SettingSummary[] = [
      ...unset.map(({ secret, ...setting }) => ({
        ...setting,
        kind: secret ? ('secret' as const) : ('plain' as const),
        set: false,
        value: null,
      })),
      ...set.map((setting) => ({ ...setting, description: declared.get(setting.name)?.description })),
    ];
    return pageOf(all, search, ({ name, description = '' }) => `${name} ${description}`);
  }
}
