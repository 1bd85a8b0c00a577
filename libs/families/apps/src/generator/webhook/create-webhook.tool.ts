import { Doc, IsName, IsOneOf, Tool } from '@remit/kernel';
import { EXAMPLE_BRANCH, OfBranch } from '../../app/app.shapes.js';
import { VERIFIERS } from '../../manifest/manifest.js';
import { IsSettingName } from '../../setting/setting.shapes.js';
import { GeneratorTool } from '../generator-tool.js';
import { Generated, GENERATOR_REFUSALS } from '../generator.shapes.js';

class CreateWebhook extends OfBranch {
  @Doc('Who sends it, which ends its URL.') @IsName() readonly service!: string;
  @Doc('How it is signed.') @IsOneOf(VERIFIERS) readonly verify!: string;
  @Doc('The name of the setting in which a person puts the signing secret.') @IsSettingName() readonly secret!: string;
}

@Tool({
  name: 'app_webhook_create',
  summary:
    "Generate a webhook: a function for a service's events, which reach it once Remit has checked their signature.",
  effect: 'execute',
  level: 'allow',
  permission: 'apps:build',
  additive: true,
  input: CreateWebhook,
  output: Generated,
  refuses: GENERATOR_REFUSALS,
  example: { ...EXAMPLE_BRANCH, service: 'stripe', verify: 'stripe', secret: 'STRIPE_WEBHOOK_SECRET' },
})
export class CreateWebhookTool extends GeneratorTool<CreateWebhook> {
  protected commandOf({ service, verify, secret }: CreateWebhook): string[] {
    return ['webhook', 'create', service, verify, secret];
  }
}
