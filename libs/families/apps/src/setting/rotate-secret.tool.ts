import { Doc, Tool } from '@remit/kernel';
import type { Call, Handler } from '@remit/pipeline';
import { IsInt } from 'class-validator';
import { EXAMPLE_APP, OfApp } from '../app/app.shapes.js';
import { SettingTool } from './setting-tool.js';

class Rotation {
  @Doc("The new key's place among the app's keys, from 1.") @IsInt() readonly number!: number;
}

@Tool({
  name: 'app_secret_rotate',
  summary:
    "Replace env.APP_SECRET, the app's own signing key. What it has signed, such as its sessions, stops working.",
  effect: 'execute',
  level: 'none',
  permission: 'policy:set',
  input: OfApp,
  output: Rotation,
  refuses: ['not_found'],
  example: EXAMPLE_APP,
})
export class RotateSecretTool extends SettingTool implements Handler<OfApp, Rotation> {
  async run(input: OfApp, call: Call): Promise<Rotation> {
    const app = await this.apps.find(call, input.app);
    this.restart(call, app);
    return { number: await this.settings.rotateKey(call, app) };
  }
}
