import { Injectable } from '@nestjs/common';
import type { Written } from '@remit/database';
import { inPerson } from '@remit/identity';
import { Refusal } from '@remit/kernel';
import type { Admitted } from '../admission.js';
import type { Call } from '../call.js';
import type { Rule } from './rule.entity.js';
import { Rules, rulingOf } from './rules.js';

/** Whose word a call needs, going by its arguments and by what it wrote. */
export interface Demands {
  /** The groups that must each approve it. */
  readonly stewards: readonly string[];
  /** Whether a rule on an object, or the handler, wants the agent's person asked. */
  readonly asks: boolean;
}

export const NO_DEMANDS: Demands = { stewards: [], asks: false };

export const proposalRequired = ({ tool }: Admitted): Refusal =>
  new Refusal(
    'proposal_required',
    `Stewards decide on this change, so nothing was applied. Pass the same ${tool.name} call to proposal_create, with a reason.`,
  );

/** Stewardship and rules on objects are judged from what reaches the version store, so they bind every tool. */
@Injectable()
export class Oversight {
  constructor(private readonly rules: Rules) {}

  /** Does a call's work and says what it demands. The caller must roll back work whose demands are not met. */
  async over<Result>(
    { seat, caller, stewards: byArguments }: Admitted,
    call: Call,
    work: () => Result | Promise<Result>,
  ): Promise<{ result: Result; demands: Demands }> {
    const rules = (seat ? await this.rules.of(seat) : []).filter((rule) => !inPerson(caller) || rule.stewards);
    const stewards = new Set(byArguments);
    const matched = new Set<Rule>();
    const tests: Promise<unknown>[] = [];
    const read = (written: Written): void => {
      if (call.approved) return;
      const { subject } = written;
      if (subject.stewards !== undefined) stewards.add(subject.stewards);
      for (const rule of rules) {
        if (rule.objectId !== subject.object?.id || matched.has(rule)) continue;
        tests.push(this.rules.matchesChanges(rule, call, written).then((matches) => matches && matched.add(rule)));
      }
    };

    let result: Result;
    try {
      result = await call.tx.written.during(read, work);
    } finally {
      await Promise.all(tests);
    }
    for (const rule of rules) if (rule.objectId !== null && call.swept.includes(rule.objectId)) matched.add(rule);
    if (stewards.size + matched.size === 0 && !call.asking) return { result, demands: NO_DEMANDS };
    const ruling = rulingOf([...matched], !inPerson(caller));
    return {
      result,
      demands: {
        stewards: [...new Set([...stewards, ...ruling.stewards])],
        asks: call.asking || ruling.level === 'ask',
      },
    };
  }
}
