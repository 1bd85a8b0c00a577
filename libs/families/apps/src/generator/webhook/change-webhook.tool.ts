import { Doc, IsName, IsOneOf, Tool } from '@remit/kernel';
import { EXAMPLE_BRANCH } from '../../app/app.shapes.js';
import { GeneratorTool } from '../generator-tool.js';
import { ChangeOnBranch, Generated, GENERATOR_REFUSALS } from '../generator.shapes.js';

class ChangeWebhook extends ChangeOnBranch {
  @Doc("The webhook's service.") @IsName() readonly service!: string;

  @Doc("In args, verify takes the way of signing, and secret a setting's name.")
  @IsOneOf(['verify', 'secret', 'remove'])
  readonly change!: string;
}

@Tool({
  name: 'app_webhook_change',
  summary: 'Change or remove a webhook. Production follows once the branch is promoted.',
  effect: 'execute',
  level: 'allow',
  permission: 'apps:build',
  input: ChangeWebhook,
  output: Generated,
  refuses: GENERATOR_REFUSALS,
  example: { ...EXAMPLE_BRANCH, service: 'stripe', change: 'secret', args: ['STRIPE_SIGNING_SECRET'] },
})
export class ChangeWebhookTool extends GeneratorTool<ChangeWebhook> {
  protected commandOf({ service, change, args = [] }: ChangeWebhook): string[] {
    return ['webhook', 'change', service, change, ...args];
  }
}
