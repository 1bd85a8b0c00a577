import { Inject } from '@nestjs/common';
import { Doc, IsName, Tool } from '@remit/kernel';
import type { Call, Handler } from '@remit/pipeline';
import { Config } from '@remit/platform';
import { IsString } from 'class-validator';
import { EXAMPLE_APP } from '../app/app.shapes.js';
import { SettingTool } from './setting-tool.js';
import { IsSettingName, SecretDestination } from './setting.shapes.js';
import { checkFree } from './settings.js';

class AskSetting extends SecretDestination {
  @Doc("The app's name.") @IsName() readonly app!: string;
  @Doc("The setting's name on env, such as MAIL_API_KEY.") @IsSettingName() readonly name!: string;
}

class SettingLink {
  @Doc('The page for your person to open.') @IsString() readonly url!: string;
}

@Tool({
  name: 'app_setting_ask',
  summary:
    'Get a link at which a person types a secret for an app, and confirms its hosts. Never ask for a ' +
    "secret in chat. The app's env holds a placeholder, which is swapped for the value on the way to those hosts.",
  effect: 'execute',
  level: 'allow',
  permission: 'apps:build',
  additive: true,
  idempotent: true,
  input: AskSetting,
  output: SettingLink,
  refuses: ['not_found', 'variable_taken'],
  example: { ...EXAMPLE_APP, name: 'MAIL_API_KEY', hosts: ['api.example.com'] },
})
export class AskSettingTool extends SettingTool implements Handler<AskSetting, SettingLink> {
  @Inject(Config) private readonly config!: Config;

  async run({ app: appName, name, hosts, header, parameter }: AskSetting, call: Call): Promise<SettingLink> {
    const app = await this.apps.find(call, appName);
    checkFree(name);
    const url = new URL(`/apps/${encodeURIComponent(app.name)}/settings/${name}`, this.config.publicUrl);
    const suggested = { workspace: call.seat.workspace.slug, hosts: hosts?.join(), header, parameter };
    for (const [key, value] of Object.entries(suggested)) if (value) url.searchParams.set(key, value);
    return { url: url.href };
  }
}
