import { namesIn, quote, Refusal } from '@remit/kernel';
import type { Model } from '../model/model.js';
import { templatesIn } from '../model/templates.js';
import { END, type Action, type Step } from './workflow.shapes.js';

export const MOST_STEPS = 200;

/** A step in the flat list that a run follows. Its ways on are places in that list, and all lead forward. */
export interface Planned {
  readonly step: Step;
  /** Nothing for the action's own write. */
  readonly workflow?: string;
  readonly next: number;
  readonly otherwise: number;
  /** The place after its workflow's last step. */
  readonly end: number;
}

/** Appends a workflow's steps. Those of a workflow that a step runs come just before that step. */
export function expand(model: Model, name: string, plan: Planned[], trail: readonly string[] = []): void {
  const workflow = model.get('workflow', name);
  if (trail.includes(workflow.name)) {
    throw new Refusal(
      'invalid',
      `It would run without end: ${[...trail, workflow.name].map(quote).join(' runs ')}. ` +
        'Remove one of those steps, or move what they share into a workflow that runs neither.',
    );
  }
  const starts = new Map<string | undefined, number>();
  const own = workflow.steps.map((step) => {
    starts.set(step.name, plan.length);
    if (step.workflow !== undefined) expand(model, step.workflow, plan, [...trail, workflow.name]);
    if (plan.length >= MOST_STEPS) throw new Refusal('too_large', `A run takes at most ${MOST_STEPS} steps.`);
    return { step, place: plan.push({ step, next: 0, otherwise: 0, end: 0 }) - 1 };
  });
  const end = plan.length;
  starts.set(END, end);
  for (const { step, place } of own) {
    const ways = { next: starts.get(step.next) ?? place + 1, otherwise: starts.get(step.otherwise) ?? end, end };
    plan[place] = { step, workflow: workflow.name, ...ways };
  }
}

/** All that an action does. */
export function planOf(model: Model, { does, form, workflow }: Action): Planned[] {
  const step = does === 'run' ? undefined : { name: does === 'archive' ? does : 'save', type: does };
  const plan: Planned[] = step ? [{ step, next: 1, otherwise: 1, end: 1 }] : [];
  for (const name of new Set([model.find('form', form)?.workflow, workflow])) if (name) expand(model, name, plan);
  return plan;
}

/** All that a step reads, as paths such as `record.amount` and `input.reason`. */
export function readBy(step: Step): string[] {
  const tested = namesIn(step.where ?? {}).map((name) => (name.includes('.') ? name : `record.${name}`));
  return [...tested, ...templatesIn(step)];
}
