import { Injectable } from '@nestjs/common';
import { refusalIn, type Transaction } from '@remit/database';
import type { Caller } from '@remit/identity';
import { IdSequence, Refusal, type Permission } from '@remit/kernel';
import { unknownTool } from '../access.js';
import { Admission, type Admitted } from '../admission.js';
import type { PinnedCall } from '../approvals/approval.entity.js';
import { needsConfirmation } from '../approvals/holds.js';
import { Trace } from '../audit/trace.js';
import { Call } from '../call.js';
import { Catalogue } from '../catalogue/catalogue.js';
import type { CataloguedTool } from '../catalogue/catalogued-tool.js';
import { Diff } from '../effects/diff.js';
import { Runs } from '../effects/runs.js';
import { NotTheRunner, type ToolCall } from '../handler.js';
import type { Demands } from '../rules/oversight.js';
import type { StepResult } from './proposal.entity.js';
import { resolved } from './references.js';

const ABOUT_THE_CALLER: readonly Permission[] = ['self', 'calls:follow', 'proposals:follow'];

/** Why a tool's calls cannot be put to a steward, if they cannot. */
export function whyNotProposable({ name, router, spec }: CataloguedTool): Refusal | undefined {
  if (spec.level === 'none') return unknownTool(name);
  if (router || spec.effect !== 'execute' || ABOUT_THE_CALLER.includes(spec.permission)) {
    return new Refusal('invalid', `${name} changes nothing that stewards decide on, so it cannot be proposed.`);
  }
  if (!spec.answeredBy) return undefined;
  return new Refusal('forbidden', `${name} is an ${spec.answeredBy}'s to answer, not a steward's. Call it directly.`);
}

/** The scope to propose covers the calls inside a proposal, since only a steward's approval applies them. */
export const asProposer = (caller: Caller): Caller =>
  caller.grant?.effect === 'propose' ? { ...caller, grant: { ...caller.grant, effect: 'execute' } } : caller;

/** A proposal's calls, and on whose authority they are made. */
export interface Script {
  readonly id: string;
  readonly calls: readonly PinnedCall[];
  readonly proposer: Caller;
  readonly workspace: string;
  readonly correlationId: string;
}

export interface Seen {
  readonly diff: Diff;
  readonly stewards: readonly string[];
  /** Whether one of the calls, made directly, would be held for the agent's person. */
  readonly asks: boolean;
}

export interface Played extends Seen {
  readonly steps: readonly (StepResult & { readonly trace: Trace })[];
}

const wouldBeHeld = (step: Admitted, { stewards, asks }: Demands): boolean =>
  stewards.length === 0 && (asks || needsConfirmation(step));

/** Makes a proposal's calls. Each obeys the role, scope, levels and rules that bind the proposer at that moment. */
@Injectable()
export class Steps {
  constructor(
    private readonly admission: Admission,
    private readonly catalogue: Catalogue,
    private readonly runs: Runs,
  ) {}

  async pin(script: Pick<Script, 'proposer' | 'workspace'>, calls: readonly ToolCall[]): Promise<PinnedCall[]> {
    const pinned: PinnedCall[] = [];
    for (const { tool: name, params } of calls) {
      const { version, spec, handler } = await this.toolOf(script, name);
      if (calls.length > 1 && (spec.openWorld ?? 'perform' in handler)) {
        throw new Refusal('invalid', `${name} has effects outside Remit, so it must be a proposal's only call.`);
      }
      pinned.push({ tool: name, version, params });
    }
    return pinned;
  }

  /** Whether the diff is a tool's plan. Among several calls each is really run, so that the next can build on it. */
  async isPlanned(script: Script): Promise<boolean> {
    const [first, second] = script.calls;
    return first !== undefined && !second && 'plan' in (await this.toolOf(script, first.tool)).handler;
  }

  async rehearse(script: Script, tx: Transaction): Promise<Seen> {
    const [first, second] = script.calls;
    if (first && !second) {
      const step = await this.admit(script, first, []);
      const { diff, demands } = await this.runs.rehearse(step, tx, script.id);
      return { diff, stewards: demands.stewards, asks: wouldBeHeld(step, demands) };
    }
    let seen: Seen = { diff: new Diff(), stewards: [], asks: false };
    await tx.rehearse(async () => (seen = await this.play(script, tx)));
    return seen;
  }

  async play(script: Script, tx: Transaction): Promise<Played> {
    const ids = new IdSequence(script.id);
    const diff = new Diff();
    const stewards = new Set<string>();
    const steps: Played['steps'][number][] = [];
    const results: unknown[] = [];
    let asks = false;
    for (const [index, pinned] of script.calls.entries()) {
      try {
        const step = await this.admit(script, pinned, results);
        const { reply, demands } = await tx.written.during(diff.add, () =>
          this.runs.run(step, new Call(step, tx, ids)),
        );
        for (const group of demands.stewards) stewards.add(group);
        asks ||= wouldBeHeld(step, demands);
        steps.push({ reply, concerns: step.trace.concerns, trace: step.trace });
        results.push(reply.status === 'done' ? reply.data : {});
      } catch (error) {
        const refusal = script.calls.length > 1 && !(error instanceof NotTheRunner) && refusalIn(error);
        throw refusal ? new Refusal(refusal.code, `calls[${index}]: ${refusal.message}`) : error;
      }
    }
    return { diff, stewards: [...stewards], asks, steps };
  }

  private async toolOf(
    { proposer, workspace }: Pick<Script, 'proposer' | 'workspace'>,
    name: string,
  ): Promise<CataloguedTool> {
    const seat = proposer.seats.find((each) => each.workspace.slug === workspace);
    const tool = seat && (await this.catalogue.findIn(seat.workspace, name));
    if (!tool) throw unknownTool(name);
    const objection = whyNotProposable(tool);
    if (objection) throw objection;
    return tool;
  }

  private async admit(script: Script, pinned: PinnedCall, results: readonly unknown[]): Promise<Admitted> {
    const { id, proposer, workspace, correlationId } = script;
    const tool = await this.toolOf(script, pinned.tool);
    if (tool.version !== pinned.version) throw new Refusal('stale', `${tool.name} has a new version.`);
    const params = results.length > 0 ? resolved(pinned.params, results) : pinned.params;
    const trace = Object.assign(Trace.of(proposer), { correlationId, approvalId: id });
    const step = await this.admission.admit(
      { caller: asProposer(proposer), tool: tool.name, params, workspace },
      tool,
      trace,
    );
    if (step.dryRun || step.key !== undefined) {
      throw new Refusal('invalid', 'A proposed call takes neither dry_run nor idempotency_key. Leave them out.');
    }
    trace.authorized = 'approved';
    return step;
  }
}
