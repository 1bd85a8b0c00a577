import { Refusal } from '@remit/kernel';
import type { Reach } from '../object/reach.js';
import { Joins, type Targets } from './joins.js';
import { byNames } from './view-outline.js';
import type { ViewDefinition } from './view.entity.js';
import { View } from './view.js';

/** The result of some work, or the refusal that it met. */
export function attempt<Result>(work: () => Result): Result | Refusal {
  try {
    return work();
  } catch (error) {
    if (error instanceof Refusal) return error;
    throw error;
  }
}

/**
 * A saved view for one caller. A plain column that is closed to them is left out. If its filter, groups or aggregates
 * need something that is closed to them, it is refused, since its rows would tell of that.
 */
export function compileView(definition: ViewDefinition, reach: Reach): View | Refusal {
  const targets: Targets = (id) => reach.target(id);
  const base = reach.target(definition.objectId);
  if (!base) return new Refusal('not_found', 'Its object is archived.');
  const query = byNames(definition, reach.schema);
  const isOpen = (path: string): boolean =>
    reach.designs || !(attempt(() => new Joins(base, targets).field(path, '')) instanceof Refusal);
  const dimensions = query.dimensions?.filter(isOpen);
  if (query.dimensions?.length && !dimensions?.length) return new Refusal('not_found', 'All its columns are closed.');
  return attempt(() => View.of(definition.name, base, { ...query, dimensions }, targets));
}
