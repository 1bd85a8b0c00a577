import { Doc, Tool } from '@remit/kernel';
import type { Call, Handler } from '@remit/pipeline';
import { IsString } from 'class-validator';
import { SettingTool } from './setting-tool.js';
import { EXAMPLE_SETTING, OfSetting } from './setting.shapes.js';

class ArchivedSetting {
  @Doc('The setting that is gone from env.') @IsString() readonly name!: string;
}

@Tool({
  name: 'app_setting_archive',
  summary: "Take a setting out of an app's env. Its history stays. A secret's value is erased.",
  effect: 'execute',
  level: 'ask',
  permission: 'apps:build',
  input: OfSetting,
  output: ArchivedSetting,
  refuses: ['not_found'],
  example: EXAMPLE_SETTING,
})
export class ArchiveSettingTool extends SettingTool implements Handler<OfSetting, ArchivedSetting> {
  async run({ app: appName, name }: OfSetting, call: Call): Promise<ArchivedSetting> {
    const app = await this.apps.find(call, appName);
    await this.settings.archive(call, app, name);
    this.restart(call, app);
    return { name };
  }
}
