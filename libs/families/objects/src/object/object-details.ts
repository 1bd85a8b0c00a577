import type { Group } from '@remit/identity';
import { OPERATIONS } from '../permission/permit.js';
import { byNames } from '../view/view-outline.js';
import type { ViewDefinition } from '../view/view.entity.js';
import type { View } from '../view/view.js';
import type { ViewDetails } from '../view/view.shapes.js';
import type { ObjectModel } from './object-model.js';
import type { ObjectDetails, ObjectHead, Relation } from './object.shapes.js';
import { fieldsOf, nameOf, permissionsOf } from './outline.js';
import type { Reach } from './reach.js';

export function headOf({ whole }: ObjectModel): ObjectHead {
  const { name, label, description, version } = whole.definition;
  return { name, label, description, version };
}

/** The references between the objects that the caller reaches. */
export function relationsOf({ objects }: Reach): Relation[] {
  const names = new Map<string | undefined, string>(objects.map(({ id, name }) => [id, name]));
  return objects.flatMap((holder) =>
    holder.dimensions.flatMap(({ name, targetId }) => {
      const target = names.get(targetId);
      return target === undefined ? [] : { object: holder.name, dimension: name, target };
    }),
  );
}

export function viewDetailsOf(definition: ViewDefinition, view: View, reach: Reach): ViewDetails {
  const { name, objectId, description, version } = definition;
  return {
    ...{ name, object: nameOf(objectId, reach.schema.tables), description, version },
    dimensions: view.dimensions.map((of) => ({
      name: of.name,
      type: of.type,
      target: reach.target(of.targetId)?.name,
    })),
    query: reach.designs ? byNames(definition, reach.schema) : undefined,
  };
}

export function detailsOf(model: ObjectModel, reach: Reach, groups: readonly Group[]): ObjectDetails {
  const { definition } = model.whole;
  const { objects, designs } = reach;
  const writing = model.permits.filter((permit) => permit.allows('create') || permit.allows('update'));
  const readOnly = model.dimensions.filter(({ column }) => !writing.some((permit) => permit.sets(column)));
  return {
    ...headOf(model),
    dimensions: model.dimensions.map(({ stored }) => fieldsOf(stored, objects)),
    relations: relationsOf(reach).filter(({ object, target }) => [object, target].includes(model.name)),
    views: reach.viewsOf(model).map((saved) => viewDetailsOf(saved.definition, saved.view, reach)),
    access: {
      operations: OPERATIONS.filter((operation) => model.may(operation)),
      read_only: readOnly.map(({ name }) => name),
      design: designs,
    },
    permissions: designs ? permissionsOf(definition, groups) : undefined,
    stewards: definition.stewards && nameOf(definition.stewards, groups),
  };
}
