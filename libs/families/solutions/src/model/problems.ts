import { listProblems, quote, Refusal } from '@remit/kernel';
import { inspectForm } from '../form/form-checks.js';
import { inspectGrid, inspectView } from '../grid/grid-checks.js';
import { inspectDrawer, inspectScreen } from '../screen/screen-checks.js';
import { inspectAction, inspectWorkflow } from '../workflow/workflow-checks.js';
import { Inspection } from './inspection.js';
import { usersOf } from './links.js';
import { keyOf, type Kind, type Model, type Part } from './model.js';
import type { World } from './world.js';

const MOST_PARTS = 5_000;

/** Nothing that links to these depends on what they link to in turn. */
const OUTERMOST: readonly Kind[] = ['screen', 'action', 'drawer'];

/** A model on the objects that it is judged by. */
export interface Standing {
  readonly model: Model;
  readonly world: World;
}

const nameInWords = ({ kind, name }: Part): string => `the ${kind} ${quote(name)}`;

function inspect(part: Part, inspection: Inspection): void {
  switch (part.kind) {
    case 'form':
      return inspectForm(part, inspection);
    case 'grid':
      return inspectGrid(part, inspection);
    case 'view':
      return inspectView(part, inspection);
    case 'screen':
      return inspectScreen(part, inspection);
    case 'workflow':
      return inspectWorkflow(part, inspection);
    case 'action':
      return inspectAction(part, inspection);
    case 'drawer':
      return inspectDrawer(part, inspection);
  }
}

function problemsOf(part: Part | undefined, { model, world }: Standing): ReadonlyMap<string, string> {
  const inspection = new Inspection(model, world);
  if (part) inspection.at('', () => inspect(part, inspection));
  return inspection.problems;
}

/**
 * What is wrong with a model, in sentences.
 * @param earlier Leaves out what was wrong there already, so that a model whose objects have changed can be mended
 *   one edit at a time.
 */
export function problemsIn(now: Standing, earlier?: Standing, parts: Iterable<Part> = now.model.parts): string[] {
  return [...parts].flatMap((part) => {
    const found = problemsOf(part, now);
    if (found.size === 0) return [];
    const old = earlier && problemsOf(earlier.model.find(part.kind, part.name), earlier);
    return [...found]
      .filter(([place]) => !old?.has(place))
      .map(([place, message]) => `In ${nameInWords(part)}${place && `, ${place}`}: ${message}`);
  });
}

/** Refuses an edit that would break something. It looks only at what changed, and at what depends on that. */
export function checkEdit(before: Model, after: Model, world: World): void {
  if (after.size > MOST_PARTS) throw new Refusal('too_large', `A solution takes at most ${MOST_PARTS} parts.`);
  const differences = after.since(before);
  for (const { key, before: removed, after: kept } of differences) {
    const users = kept ? [] : usersOf(after, new Set([key]));
    if (!removed || users.length === 0) continue;
    const uses = listProblems(users.map((user) => `It is used by ${nameInWords(user)}.`));
    throw new Refusal(
      'in_use',
      `Nothing was staged, and ${nameInWords(removed)} stays. ${uses} Change or remove that first.`,
    );
  }

  const affected = new Set(differences.flatMap((difference) => difference.after ?? []));
  let keys = differences.flatMap(({ key, before: old }) => (old ? key : []));
  while (keys.length > 0) {
    const users = usersOf(after, new Set(keys)).filter((user) => !affected.has(user));
    for (const user of users) affected.add(user);
    keys = users.flatMap(({ kind, name }) => (OUTERMOST.includes(kind) ? [] : keyOf(kind, name)));
  }
  const problems = problemsIn({ model: after, world }, { model: before, world }, affected);
  if (problems.length > 0) throw new Refusal('invalid', `Nothing was staged. ${listProblems(problems)}`);
}
