import { NoParams, Tool } from '@remit/kernel';
import type { Call, Handler } from '@remit/pipeline';
import { BillingTerms } from './billing-terms.js';
import { Billing } from './billing.shapes.js';

@Tool({
  name: 'billing_show',
  summary: "Show the workspace's plan, balance, spending limit and automatic top-up, and whether it is stopped.",
  effect: 'read',
  level: 'allow',
  permission: 'billing:read',
  input: NoParams,
  output: Billing,
  refuses: [],
  example: {},
})
export class ShowBillingTool implements Handler<NoParams, Billing> {
  constructor(private readonly terms: BillingTerms) {}

  run(_: NoParams, { db }: Call): Promise<Billing> {
    return this.terms.show(db);
  }
}
