import type { Model } from '../../lib/models/model';
import { Problem, quote } from '../kit/problem';
import { columnOf, type Index, type Spec, specOf } from './attributes';
import { openModel } from './models';

/** D1 takes a hundred columns, and as many values in a statement. */
const MOST_ATTRIBUTES = 90;

type Column = Spec & { column: string };
type Shape = Pick<Model, 'name' | 'plural' | 'attributes'>;

/** Reads new attributes of a model, and gives each its column. */
export async function columnsFor(texts: string[], model: Shape): Promise<Column[]> {
  const columns: Column[] = [];
  const attributes = { ...model.attributes };
  for (const spec of texts.map(specOf)) {
    const { name, attribute } = spec;
    if (attributes[name])
      throw new Problem('taken', `${model.name} cannot have ${quote(name)} twice. Choose another name.`);
    if (attribute.type === 'owner' && Object.values(attributes).some(({ type }) => type === 'owner')) {
      throw new Problem('invalid', 'A model has one owner at most.');
    }
    const isOwn = attribute.to === model.name;
    if (isOwn && attribute.required)
      throw new Problem('invalid', `${name} cannot be required: the first record has none.`);
    const target = attribute.to === undefined ? undefined : isOwn ? model : (await openModel(attribute.to)).model;
    attributes[name] = target ? { ...attribute, to: target.name } : attribute;
    columns.push({ ...spec, attribute: attributes[name], column: columnOf(spec, target?.plural) });
  }
  if (Object.keys(attributes).length > MOST_ATTRIBUTES) {
    throw new Problem('invalid', `A model has ${MOST_ATTRIBUTES} attributes at most.`);
  }
  return columns;
}

export const indexesFor = (specs: Spec[]): Index[] =>
  specs.flatMap(({ name, attribute: { unique }, indexed }) => (indexed || unique ? [{ names: [name], unique }] : []));

export const needsStorage = (specs: Spec[]): boolean => specs.some(({ attribute }) => attribute.type === 'file');
