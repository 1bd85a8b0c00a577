import { readFileSync } from 'node:fs';
import { Injectable } from '@nestjs/common';
import { parseJson, quote, readInput, Refusal, schemaOf } from '@remit/kernel';
import { Config, SetupError } from '@remit/platform';
import { millionthsOf } from '../money.js';
import { METERS, type MeterName } from '../usage/use.js';
import { PlansFile, type PlanEntry } from './plans-file.js';

const FREE = 'free';

export type Limit = 'app_limit' | 'branch_limit' | 'sandbox_limit';

export interface Plan extends Record<Limit, number> {
  readonly name: string;
  /** False if every price is zero. Such a plan is metered, and never stops a workspace. */
  readonly paid: boolean;
  readonly prices: ReadonlyMap<MeterName, number>;
  readonly spendingLimit: number;
  readonly startingCredit: number;
  readonly warnBelow: number;
  readonly graceMs: number;
}

function planOf(entry: PlanEntry): Plan {
  const { name, app_limit, branch_limit, sandbox_limit } = entry;
  const amount = (field: MeterName | 'spending_limit' | 'starting_credit' | 'warn_below'): number =>
    millionthsOf(entry[field], `${field} of ${name}`, 1);
  return {
    ...{ name, app_limit, branch_limit, sandbox_limit },
    paid: METERS.some((meter) => entry[meter] > 0),
    prices: new Map(METERS.map((meter) => [meter, amount(meter)])),
    spendingLimit: amount('spending_limit'),
    startingCredit: amount('starting_credit'),
    warnBelow: amount('warn_below'),
    graceMs: entry.grace_hours * 3_600_000,
  };
}

const fileOf = (content: unknown): PlansFile => Object.assign(new PlansFile(), readInput(schemaOf(PlansFile), content));

/** The operator's plans. There is always one called `free`, which their file may redefine. */
@Injectable()
export class Plans {
  readonly currency: string;
  private readonly byName: ReadonlyMap<string, Plan>;
  private readonly standard: Plan;

  constructor({ settings: { REMIT_PLANS } }: Config) {
    const builtIn = fileOf({ plans: [{ name: FREE }] });
    try {
      const file = REMIT_PLANS === undefined ? builtIn : fileOf(parseJson(readFileSync(REMIT_PLANS, 'utf8'), 'It'));
      const twice = file.plans.find(({ name }, index) => file.plans.findIndex((plan) => plan.name === name) < index);
      if (twice) throw new Error(`Two plans are named ${quote(twice.name)}.`);
      this.currency = file.currency;
      this.byName = new Map([...builtIn.plans, ...file.plans].map((entry) => [entry.name, planOf(entry)]));
      this.standard = this.find(file.default ?? FREE);
    } catch (error) {
      throw new SetupError(`Bad file in REMIT_PLANS. ${error instanceof Error ? error.message : String(error)}`);
    }
  }

  get names(): string[] {
    return [...this.byName.keys()];
  }

  find(name: string): Plan {
    const plan = this.byName.get(name);
    if (plan) return plan;
    throw new Refusal('invalid', `There is no plan ${quote(name)}. The plans are: ${this.names.join(', ')}.`);
  }

  /** A workspace whose plan has left the file is on `free`, so that nobody pays prices that they were not given. */
  chosen(name: string | null): Plan {
    return name === null ? this.standard : (this.byName.get(name) ?? this.find(FREE));
  }
}
