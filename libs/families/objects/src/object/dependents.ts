import type { Group } from '@remit/identity';
import { listProblems, quote, Refusal } from '@remit/kernel';
import { ANYONE, parseRule, ruleFields } from '../permission/permit.js';
import { attempt, compileView } from '../view/saved-views.js';
import type { ObjectTable } from './object-table.js';
import { nameOf } from './outline.js';
import type { Reach } from './reach.js';

function brokenRules(table: ObjectTable, groups: readonly Group[]): string[] {
  const fields = ruleFields(table, 'column');
  return table.definition.permits
    .filter(({ rows }) => rows && attempt(() => parseRule(rows, fields, ANYONE)) instanceof Refusal)
    .map(({ groupId }) => `The row rule of the group ${quote(nameOf(groupId, groups))} needs it as it is.`);
}

const brokenViews = (reach: Reach): string[] =>
  reach.schema.views
    .filter((view) => !view.archived && compileView(view, reach) instanceof Refusal)
    .map(({ name }) => `The view ${quote(name)} needs it as it is.`);

const referencesTo = ({ id }: ObjectTable, reach: Reach): string[] =>
  reach.objects.flatMap((holder) =>
    holder.dimensions
      .filter(({ targetId }) => targetId === id)
      .map(({ name }) => `${holder.name}.${name} refers to it.`),
  );

/**
 * Refuses a change to a definition that would break what is built on it, and names each such thing.
 * @param reach The workspace's objects as they would be.
 */
export function checkDependents(table: ObjectTable, reach: Reach, groups: readonly Group[]): void {
  const uses = [
    ...(table.definition.archived ? referencesTo(table, reach) : brokenRules(table, groups)),
    ...brokenViews(reach),
  ];
  if (uses.length > 0) throw new Refusal('in_use', `Nothing was changed. ${listProblems(uses)} Change that first.`);
}
