import { Inject } from '@nestjs/common';
import { Secrets } from '@remit/egress';
import { Doc, IsName, Refusal, Tool } from '@remit/kernel';
import type { Call, Handler } from '@remit/pipeline';
import { IsOptional, IsString, MaxLength } from 'class-validator';
import type { App } from '../app/app.entity.js';
import { SettingTool } from './setting-tool.js';
import { EXAMPLE_SETTING, IsSettingName, SecretDestination, SettingSummary } from './setting.shapes.js';
import { checkFree, type SettingState } from './settings.js';

class SetSetting extends SecretDestination {
  @Doc("The app's name.") @IsName() readonly app!: string;
  @Doc("The setting's name on env.") @IsSettingName() readonly name!: string;
  @Doc('A plain value, which code and agents can read.')
  @IsOptional()
  @IsString()
  @MaxLength(20_000)
  readonly value?: string;

  @Doc("Or a secret, sealed to the workspace's public key for this name and these hosts.")
  @IsOptional()
  @IsString()
  @MaxLength(30_000)
  readonly sealed?: string;
}

@Tool({
  name: 'app_setting_set',
  summary: "Set one of an app's settings. The app starts again with it, and no request fails.",
  effect: 'execute',
  level: 'none',
  permission: 'apps:build',
  input: SetSetting,
  output: SettingSummary,
  refuses: ['not_found', 'not_sealed', 'variable_taken', 'app_host'],
  example: { ...EXAMPLE_SETTING, value: 'help@example.com' },
})
export class SetSettingTool extends SettingTool implements Handler<SetSetting, SettingSummary> {
  @Inject(Secrets) private readonly secrets!: Secrets;

  async run(input: SetSetting, call: Call): Promise<SettingSummary> {
    const { name, value, sealed, hosts = [] } = input;
    const app = await this.apps.find(call, input.app);
    checkFree(name);
    if ((value === undefined) === (sealed === undefined)) throw new Refusal('invalid', 'Pass either value or sealed.');
    const state =
      sealed === undefined ? await this.plain(input, app, call) : await this.secret(input, sealed, app, call);
    await this.settings.set(call, app, state);
    this.restart(call, app);
    const destination = { hosts, header: state.header ?? undefined, parameter: state.parameter ?? undefined };
    return { name, kind: sealed ? 'secret' : 'plain', set: true, value: state.value, ...(sealed && destination) };
  }

  private async plain(input: SetSetting, app: App, call: Call): Promise<SettingState> {
    const { name, value = '', hosts, header, parameter } = input;
    const isSecret =
      Boolean(hosts?.length) ||
      (header ?? parameter) !== undefined ||
      (await this.declared(call, app)).get(name)?.secret === true ||
      (await this.secrets.list(call.db, app.id)).some((secret) => secret.name === name);
    if (isSecret) throw new Refusal('not_sealed', `${name} is a secret. Type it in the console, which seals it.`);
    return { name, value, header: null, parameter: null };
  }

  private async secret(input: SetSetting, sealed: string, app: App, call: Call): Promise<SettingState> {
    const { name, hosts = [], header, parameter } = input;
    if (header !== undefined && parameter !== undefined)
      throw new Refusal('invalid', 'Pass either header or parameter.');
    await this.secrets.put(call, app.id, { name, hosts, sealed });
    const inHeader = parameter === undefined && hosts.length > 0;
    return { name, value: null, header: inHeader ? (header ?? 'Authorization') : null, parameter: parameter ?? null };
  }
}
