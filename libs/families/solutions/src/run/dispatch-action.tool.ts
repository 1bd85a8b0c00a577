import type { Written } from '@remit/database';
import { listProblems, quote, Refusal, Tool, type JsonObject } from '@remit/kernel';
import { Outside, type Call, type Handler, type Performance } from '@remit/pipeline';
import { IsInt } from 'class-validator';
import { labelOf } from '../model/labels.js';
import { choices } from '../model/model.js';
import { Maybe, MaybeMap, Name } from '../model/options.js';
import type { Filling, Verdict } from '../runtime/filling.js';
import { RecordVisitRef } from '../runtime/runtime.shapes.js';
import { triggerOf } from '../runtime/trigger.js';
import { Visits } from '../runtime/visit.js';
import { planOf } from '../workflow/plan.js';
import { RunSummary, type Run } from './run.shapes.js';
import { Runner } from './runner.js';
import { Runs } from './runs.js';

class DispatchAction extends RecordVisitRef {
  @Name('The action.') readonly action!: string;
  @MaybeMap("The values of the action's form, by field.") readonly input?: JsonObject;
  @Maybe('Refuse with stale unless the record is still at this version.', IsInt()) readonly expected_version?: number;
}

interface Payload {
  readonly run: string;
}

async function accepted(filling: Filling | undefined, input: JsonObject): Promise<Pick<Verdict, 'values' | 'writes'>> {
  const known = filling?.fields.map(({ name }) => name) ?? [];
  const stranger = Object.keys(input).find((name) => !known.includes(name));
  if (stranger !== undefined) {
    const help = filling ? choices(stranger, known) : ' The action has no form.';
    throw new Refusal('invalid', `input has the unknown field ${quote(stranger)}.${help}`);
  }
  const verdict = (await filling?.judge(input)) ?? { values: {}, writes: {}, errors: {} };
  const problems = Object.entries(verdict.errors).map(([name, error]) => `input.${name}: ${error}`);
  if (problems.length > 0) throw new Refusal('invalid', `Nothing was done. ${listProblems(problems)}`);
  return verdict;
}

@Tool({
  name: 'action_dispatch',
  summary:
    "Trigger a solution's action: check the input by its form, then make its write and its workflows' steps as calls " +
    'of yours. Returns the run once it has ended or waits.',
  effect: 'execute',
  level: 'allow',
  permission: 'records:write',
  input: DispatchAction,
  output: RunSummary,
  refuses: ['not_found', 'stale', 'taken', 'unknown_tool'],
  example: { solution: 'billing', action: 'invoice_create', input: { number: 'INV-100', amount: '80' } },
})
export class DispatchActionTool implements Handler<DispatchAction, RunSummary, Payload> {
  constructor(
    private readonly visits: Visits,
    private readonly runs: Runs,
    private readonly runner: Runner,
  ) {}

  async plan(input: DispatchAction, call: Call): Promise<Written[]> {
    const { run, steps, title } = await this.prepare(input, call);
    const { id, label, environment, release, progress } = run;
    const given = Object.entries(progress.input).map(([name, value]) => [`input.${name}`, value] as const);
    const after = { environment, version: release.version, record: title, steps, ...Object.fromEntries(given) };
    return [{ subject: { kind: 'run' }, revisions: [{ action: 'create', id, label, version: 1, after }] }];
  }

  async run(input: DispatchAction, call: Call): Promise<Outside<Payload>> {
    const { run } = await this.prepare(input, call);
    this.runs.insert(call.tx, run);
    return new Outside({ run: run.id });
  }

  perform({ run }: Payload, performance: Performance): Promise<RunSummary> {
    return this.runner.advance(run, performance);
  }

  private async prepare(
    input: DispatchAction,
    call: Call,
  ): Promise<{ run: Omit<Run, 'person' | 'started_at'>; steps: string; title?: string }> {
    const { caller, author, tx } = call;
    const visit = await this.visits.open(call, input);
    const { solution, environment, release, model, reach } = visit;
    const { action, record, filling } = await triggerOf(visit, call, input);
    const expectedVersion = input.expected_version;
    if (record && (expectedVersion ?? record.version) !== record.version) {
      throw new Refusal('stale', 'Someone has changed the record since you opened it. Open it again.');
    }
    const { values, writes } = await accepted(filling, input.input ?? {});
    const plan = planOf(model, action);
    const workflows = [...new Set(plan.flatMap(({ workflow }) => workflow ?? []))];
    const first = action.does === 'run' ? undefined : model.find('workflow', workflows[0]);
    const run = {
      ...{ id: call.newId(), workspace_id: tx.workspace, solution_id: solution.id, environment, release },
      ...{ action: action.name, label: labelOf(first ?? action), workflows, record_id: record?.id ?? null },
      object_id: reach.object(action.object ?? '')?.id ?? null,
      ...{
        person_id: caller.person.id,
        grant_id: author.grantId,
        nested: caller.nested ?? false,
        correlation_id: author.correlationId,
      },
      ...{
        status: plan.length > 0 ? ('running' as const) : ('done' as const),
        steps: [],
        awaits: null,
        approvers: null,
        turn: 0,
      },
      progress: {
        place: 0,
        now: new Date().toISOString(),
        input: values,
        writes,
        expectedVersion,
        record,
        results: {},
      },
    };
    return { run, title: record?.title, steps: plan.map(({ step }) => `${step.name} (${step.type})`).join(', ') };
  }
}
