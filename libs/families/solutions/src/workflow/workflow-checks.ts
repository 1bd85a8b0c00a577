import { OPERATORS, quote, type FilterField } from '@remit/kernel';
import type { ObjectModel } from '@remit/objects';
import { demand, lenient, type Inspection, type Roots, type Takes } from '../model/inspection.js';
import { choices, pick } from '../model/model.js';
import { under } from '../model/templates.js';
import { objectIn } from '../model/world.js';
import { expand, planOf, readBy } from './plan.js';
import { END, type Action, type Step, type StepType, type Workflow } from './workflow.shapes.js';

const TAKES: Record<StepType, Takes<Step>> = {
  condition: [['where'], ['next', 'otherwise']],
  create: [['values'], ['object', 'next']],
  update: [['values'], ['object', 'record', 'next']],
  archive: [[], ['object', 'record', 'next']],
  operation: [['operation'], ['params', 'next']],
  notify: [['message'], ['group', 'next']],
  approval: [
    ['group', 'message'],
    ['next', 'otherwise'],
  ],
  workflow: [['workflow'], ['next']],
};

/** An input or a step's result, whose type only a run knows. */
const UNTYPED: FilterField = { operators: OPERATORS, read: (value) => value };

function checkWays({ name, type, next, otherwise }: Step, steps: readonly Step[], nth: number): void {
  const later = [...steps.slice(nth + 1).map((step) => step.name), END];
  for (const way of [next, otherwise]) {
    if (way === undefined || later.includes(way)) continue;
    const cause = steps.some((step) => step.name === way)
      ? 'comes no later, so it could run without end'
      : 'is no step';
    demand(false, `${quote(way)} ${cause}.${choices(way, later)}`);
  }
  const before = type === 'approval' ? steps.find((_, at) => steps[at + 1]?.name === (otherwise ?? END)) : undefined;
  demand(
    !before || before.next !== undefined,
    `Once ${quote(name)} is approved, ${quote(before?.name)} would go on with ${quote(otherwise)}, which is for a ` +
      `rejection. Give ${quote(before?.name)} a next, such as "${END}".`,
  );
}

function checkWrite(step: Step, own: string | undefined, { world }: Inspection): void {
  const name = step.object ?? own;
  demand(name, 'It needs an object, since the workflow has none.');
  const object = objectIn(world.reach, name);
  demand(step.type === 'create' || step.record !== undefined || name === own, `It needs record: the id of a ${name}.`);
  for (const [dimension, value] of Object.entries(step.values ?? {})) {
    const field = object.dimension(dimension, 'values');
    if (value !== null) lenient(field).read(value, `values.${dimension}`);
  }
}

function checkStep(
  step: Step,
  nth: number,
  workflow: Workflow,
  object: ObjectModel | undefined,
  inspection: Inspection,
): void {
  const { type, operation } = step;
  const { model, world } = inspection;
  inspection.options(step, TAKES[type]);
  checkWays(step, workflow.steps, nth);
  const roots: Roots = {
    ...inspection.recordRoot(object),
    input: () => true,
    steps: (path) => pick(workflow.steps.slice(0, nth), 'earlier step', path.split('.')[0] ?? ''),
  };
  inspection.templates([step, ...readBy(step).map((path) => `{{${path}}}`)], roots);
  inspection.filter(step.where, (name) => object?.fields.get(name.normalize()) ?? UNTYPED, 'where', roots);
  if (type === 'create' || type === 'update' || type === 'archive') checkWrite(step, workflow.object, inspection);
  demand(
    operation === undefined || world.isOperation(operation),
    `${quote(operation)} is no operation of a connection. Find one with tool_search.`,
  );
  if (step.workflow !== undefined) inspection.about(model.get('workflow', step.workflow), workflow.object);
}

export function inspectWorkflow(workflow: Workflow, inspection: Inspection): void {
  const object = workflow.object === undefined ? undefined : objectIn(inspection.world.reach, workflow.object);
  for (const [nth, step] of workflow.steps.entries()) {
    inspection.at(`step ${step.name}`, () => checkStep(step, nth, workflow, object, inspection));
  }
  inspection.at('steps', () => expand(inspection.model, workflow.name, []));
}

export function inspectAction(action: Action, inspection: Inspection): void {
  const { model, world } = inspection;
  const object = action.object === undefined ? undefined : objectIn(world.reach, action.object);
  const form = action.form === undefined ? undefined : model.get('form', action.form);
  if (form) inspection.about(form, action.object);
  if (action.workflow !== undefined) inspection.about(model.get('workflow', action.workflow), action.object);
  inspection.at('when', () => {
    if (!action.when) return;
    demand(object && action.does !== 'create', 'Only an action on a record takes when.');
    inspection.filterOn(object, action.when);
  });
  for (const path of under(
    'input',
    planOf(model, action).flatMap(({ step }) => readBy(step)),
  )) {
    const [name = ''] = path.split('.');
    inspection.at(`its workflow's input.${name}`, () => {
      demand(form, 'The action has no form to supply it. Give it one with workflow_action_wire.');
      pick(form.fields, `field in the form ${quote(form.name)} named`, name);
    });
  }
}
