import type { GroupDirectory } from '@remit/identity';
import { fieldChanges, namesIn, newId, quote, Refusal, type DryRun, type JsonObject } from '@remit/kernel';
import { Field, type DimensionType, type RecordValues } from '@remit/objects';
import { Probe, type ToolCall } from '@remit/pipeline';
import { typed } from '../form/field-values.js';
import { commonScope, fill, fillText, under, valueAt } from '../model/templates.js';
import type { Visit } from '../runtime/visit.js';
import { readBy, type Planned } from '../workflow/plan.js';
import type { Action, Step } from '../workflow/workflow.shapes.js';
import type { Answer, Progress, Run, StoredOutcome } from './run.shapes.js';
import type { StepCalls } from './step-calls.js';

/** What a step makes of its run. */
export interface Move {
  readonly outcome: Omit<StoredOutcome, 'name' | 'type' | 'place'>;
  readonly progress?: Partial<Progress>;
  /** Set if the run does not go on now. */
  readonly halt?: Pick<Run, 'status'> & Partial<Pick<Run, 'awaits' | 'approvers'>>;
  /** Who is to get the outcome's message by mail. */
  readonly mail?: readonly string[];
}

const typeOf = (value: unknown): DimensionType =>
  typeof value === 'number'
    ? 'decimal'
    : typeof value === 'boolean'
      ? 'boolean'
      : typeof value === 'object' && value
        ? 'json'
        : 'text';

/** One step of a run, taken on the authority of whoever triggered the run. */
export class Turn {
  private readonly step: Step;
  private readonly scope: JsonObject;
  private readonly dry: boolean;

  constructor(
    private readonly visit: Visit,
    private readonly run: Run,
    private readonly action: Action,
    private readonly plan: readonly Planned[],
    private readonly planned: Planned,
    private readonly services: { readonly calls: StepCalls; readonly groups: GroupDirectory },
  ) {
    const { now, record, input, results } = run.progress;
    this.step = planned.step;
    this.dry = run.environment !== 'production';
    this.scope = {
      ...commonScope(visit.call.caller.person, now),
      record: { ...record?.values, id: record?.id },
      input,
      steps: results,
    };
  }

  take(): Move | Promise<Move> {
    const { answer } = this.run.progress;
    switch (this.step.type) {
      case 'condition':
        return this.test();
      case 'create':
      case 'update':
      case 'archive':
        return this.write(this.step.type);
      case 'operation':
        return this.operate();
      case 'notify':
        return this.tell();
      case 'approval':
        return answer ? this.heed(answer) : this.tell();
      case 'workflow':
        return { outcome: { outcome: 'done' } };
    }
  }

  private async test(): Promise<Move> {
    const { where = {} } = this.step;
    const fields = namesIn(where).map((name, nth) => this.fieldOf(name.normalize(), `c${nth}`));
    const probe = new Probe(fill(where, this.scope), new Map(fields.map(({ field }) => [field.name, field])));
    const row = Object.fromEntries(fields.map(({ field, value }) => [field.column, value]));
    if ((await probe.count(this.visit.call.db, [row])) > 0) return { outcome: { outcome: 'done' } };
    return { outcome: { outcome: 'not_met' }, progress: { place: this.planned.otherwise } };
  }

  /** A value that is closed to the person fails the run, since reading it as empty could skip an approval. */
  private fieldOf(name: string, column: string): { field: Field; value: unknown } {
    const { model, reach } = this.visit;
    const object = reach.object(this.action.object ?? '');
    const value = valueAt(this.scope, name.includes('.') ? name : `record.${name}`);
    const form = model.find('form', this.action.form);
    const input = form?.fields.find((field) => `input.${field.name}` === name);
    const known = name.includes('.') ? form && input && typed(form, input, object) : object?.fields.get(name);
    if (!known && !name.includes('.'))
      throw new Refusal('forbidden', 'Its condition tests a value that is closed to you.');
    return { value, field: new Field(name, column, known?.type ?? typeOf(value), false, known?.options) };
  }

  private async write(type: 'create' | 'update' | 'archive'): Promise<Move> {
    const { step, scope } = this;
    const { record, writes, expectedVersion, approved } = this.run.progress;
    const own = this.planned.workflow === undefined;
    const object = step.object ?? this.action.object ?? '';
    const values = own ? writes : fill(step.values ?? {}, scope);
    const id = step.record === undefined ? record?.id : fill(step.record, scope);
    const isRuns = type === 'create' ? own : id === record?.id;
    const expected_version = own ? expectedVersion : approved && isRuns ? record?.version : undefined;
    const params = { create: { values }, update: { id, values, expected_version }, archive: { ids: [id] } }[type];
    const call = { tool: `record_${type}`, params: { object, ...params } };
    const written = (next: RecordValues): Partial<Progress> => ({
      ...this.resulting({ ...next.values, id: next.id }),
      ...(isRuns && { record: next }),
    });

    if (!this.dry) return this.called(call, (data) => (type === 'archive' ? {} : written(data as RecordValues)));
    const before = isRuns ? record?.values : undefined;
    const diff = await this.dryRun(call, {
      action: type,
      object,
      fields: fieldChanges(before, { ...before, ...values }),
    });
    const made = diff[0]?.id ?? String(id);
    const imagined = [...(this.run.progress.imagined ?? []), ...(type === 'create' ? [made] : [])];
    const next = { id: made, version: record?.version ?? 1, values: { ...before, ...values } };
    return { outcome: { outcome: 'dry_run', diff }, progress: { ...written(next), imagined } };
  }

  /** A call that names a record which was only dry-run itself cannot be tried, so its diff is what it asks for. */
  private async dryRun(
    call: ToolCall,
    asked: Pick<DryRun['diff'][number], 'action' | 'object' | 'fields'>,
  ): Promise<DryRun['diff']> {
    const id = this.run.progress.imagined?.find((made) => JSON.stringify(call.params).includes(made));
    if (id !== undefined) {
      const target = asked.action === 'create' ? newId() : id;
      return [
        {
          ...asked,
          kind: 'record',
          id: target,
          label: asked.action === 'create' ? 'A new record' : 'The new record',
          version: 1,
        },
      ];
    }
    const reply = await this.services.calls.dryRun(this.run, call);
    return reply.status === 'done' ? (reply.data as DryRun).diff : [];
  }

  private operate(): Move | Promise<Move> {
    const call = { tool: this.step.operation ?? '', params: fill(this.step.params ?? {}, this.scope) };
    if (this.dry)
      return {
        outcome: { outcome: 'dry_run', note: `It would call ${call.tool} with ${JSON.stringify(call.params)}.` },
      };
    return this.called(call, (data) => this.resulting(data));
  }

  private async called(call: ToolCall, onDone: (data: object) => Partial<Progress>): Promise<Move> {
    const reply = await this.services.calls.make(this.visit.call.db, this.run, this.step.name, call);
    if (reply.status === 'done') return { outcome: { outcome: 'done' }, progress: onDone(reply.data) };
    const awaits = reply.status === 'held' ? reply.held.id : reply.exec.id;
    return {
      outcome: { outcome: 'waiting' },
      progress: { pending: reply },
      halt: { status: 'waiting', awaits },
    };
  }

  /** Only a result that a later step reads is kept. */
  private resulting(result: object): Partial<Progress> {
    const { name } = this.step;
    const read = under(
      'steps',
      this.plan.flatMap(({ step }) => readBy(step)),
    ).some((path) => path.split('.')[0] === name);
    return read ? { results: { ...this.run.progress.results, [name]: result } } : {};
  }

  private async tell(): Promise<Move> {
    const { group, type } = this.step;
    const { db, caller } = this.visit.call;
    const message = fillText(this.step.message ?? '', this.scope);
    const asks = type === 'approval';
    if (this.dry) {
      const note = asks
        ? 'It would wait for an approval. The dry run goes on as if it were given.'
        : 'It would send this.';
      return { outcome: { outcome: 'dry_run', message, note } };
    }
    const all =
      group === undefined
        ? [{ person_id: caller.person.id, email: caller.person.email }]
        : await this.services.groups.people(db, group);
    const people = all.filter(({ person_id }) => !asks || person_id !== caller.person.id);
    return {
      outcome: { outcome: asks ? 'waiting' : 'done', message, to: people.map(({ person_id }) => person_id) },
      mail: people.map(({ email }) => email),
      halt: asks ? { status: 'waiting', approvers: group } : undefined,
    };
  }

  /** An answer holds for the values that the run tests, shows or passes on. If those have changed since, it holds for nothing. */
  private async heed({ approved, by, comment }: Answer): Promise<Move> {
    const { otherwise, end } = this.planned;
    const then = this.run.progress.record;
    const { message, to } = this.run.steps.at(-1) ?? {};
    const note = `${approved ? 'Approved' : 'Rejected'} by ${by}${comment ? `: ${comment}` : '.'}`;
    const record = then && (await this.visit.record(this.action.object ?? '', then.id));
    const read = under(
      'record',
      this.plan.flatMap(({ step }) => readBy(step)),
    );
    const moved = fieldChanges(then?.values, record?.values).find(({ name }) => read.includes(name));
    if (moved) {
      const cause = `But ${quote(moved.name)} has changed since it was asked, so the answer was not applied.`;
      return {
        outcome: { outcome: 'cancelled', message, to, note: `${note} ${cause}` },
        halt: { status: 'cancelled' },
      };
    }
    const progress = { ...this.resulting({ approved, by, comment }), record, approved: true };
    if (approved) return { outcome: { outcome: 'approved', message, to, note }, progress };
    return {
      outcome: { outcome: 'rejected', message, to, note },
      progress: { ...progress, place: otherwise, stop: end },
    };
  }
}
