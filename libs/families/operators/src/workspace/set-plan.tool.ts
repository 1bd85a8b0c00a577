import { Billing, BillingTerms, millionthsOf, Plans } from '@remit/billing';
import { Doc, IsName, Refusal, Tool } from '@remit/kernel';
import type { Call, Handler } from '@remit/pipeline';
import { IsNumber, IsOptional, Max, Min } from 'class-validator';
import { OfWorkspace, Targets } from '../targets.js';

class SetPlan extends OfWorkspace {
  @Doc('The plan to put it on.') @IsOptional() @IsName() readonly plan?: string;

  @Doc('What to add to its balance. Below zero, what to take from it.')
  @IsOptional()
  @IsNumber()
  @Min(-1_000_000)
  @Max(1_000_000)
  readonly credit?: number;
}

@Tool({
  name: 'workspace_plan_set',
  summary: 'Put a workspace on a plan, credit its balance, or both.',
  effect: 'execute',
  level: 'none',
  permission: 'instance:operate',
  input: SetPlan,
  output: Billing,
  refuses: ['not_operator', 'not_found'],
  example: { slug: 'finance', plan: 'free', credit: 100 },
})
export class SetPlanTool implements Handler<SetPlan, Billing> {
  constructor(
    private readonly targets: Targets,
    private readonly plans: Plans,
    private readonly terms: BillingTerms,
  ) {}

  run({ slug, plan, credit = 0 }: SetPlan, call: Call): Promise<Billing> {
    if (plan === undefined && credit === 0) throw new Refusal('invalid', 'Give a plan, a credit, or both.');
    const chosen = plan === undefined ? {} : { plan: this.plans.find(plan).name };
    return this.targets.within(call, slug, async () => {
      if (credit !== 0) await this.terms.credit(call, millionthsOf(credit, 'credit'));
      return this.terms.change(call, () => chosen);
    });
  }
}
