import {
  getNamedType,
  getNullableType,
  isLeafType,
  isListType,
  isObjectType,
  isUnionType,
  type GraphQLField,
  type GraphQLNamedOutputType,
  type GraphQLOutputType,
  type GraphQLSchema,
} from 'graphql';
import { References } from '../references.js';
import { sampleOf } from '../samples.js';
import { isRequired, leafSchema } from './input-schemas.js';

export type OutputField = GraphQLField<unknown, unknown>;

/** A field to select, or with `on` the fields to select of one member of a union. */
export type Chosen =
  | { readonly field: OutputField; readonly inner: readonly Chosen[] }
  | { readonly on: string; readonly inner: readonly Chosen[] }
  | { readonly typeName: string };

/** Services charge for each object of a reply, so a thing brings only a few of its small values along. */
const VALUES_PER_THING = 5;
const LEAVES_PER_VALUE = 6;
const MEMBERS_PER_UNION = 8;

export function fieldsOf(type: GraphQLNamedOutputType): OutputField[] {
  return 'getFields' in type ? Object.values(type.getFields()) : [];
}

const usable = (field: OutputField): boolean => !field.deprecationReason && !field.args.some(isRequired);
const isList = ({ type }: OutputField): boolean => isListType(getNullableType(type));
const named = (type: GraphQLNamedOutputType, name: string): OutputField | undefined =>
  fieldsOf(type).find((field) => field.name === name);

export const isPage = (type: GraphQLNamedOutputType): boolean =>
  named(type, 'pageInfo') !== undefined && (named(type, 'nodes') ?? named(type, 'edges')) !== undefined;

/** Prices matter most, and then the fields with the shortest names. */
const obscurityOf = ({ name }: OutputField): number => name.length - (/price|amount/i.test(name) ? 6 : 0);

const leafCount = (chosen: readonly Chosen[]): number =>
  chosen.reduce((count, each) => count + ('inner' in each && each.inner.length > 0 ? leafCount(each.inner) : 1), 0);

export const leavesOf = (type: GraphQLNamedOutputType): Chosen[] =>
  fieldsOf(type)
    .filter((field) => usable(field) && isLeafType(getNamedType(field.type)))
    .map((field) => ({ field, inner: [] }));

/** Chooses what a call returns unless its caller says otherwise. */
export class Selections {
  constructor(private readonly schema: GraphQLSchema) {}

  /** A thing has an id, and gives its own values. A page or a payload gives the things in it. */
  of(type: GraphQLNamedOutputType, wrappers = 2): Chosen[] {
    if (isLeafType(type)) return [];
    if (isUnionType(type)) return this.ofMembers(type.getTypes().slice(0, MEMBERS_PER_UNION));
    const opens = wrappers > 0 && !named(type, 'id');
    const nested = opens ? this.contentsOf(type, wrappers) : this.valuesOf(type, 2);
    const chosen = [...leavesOf(type), ...nested];
    const concrete = isObjectType(type) ? type : this.schema.getPossibleTypes(type)[0];
    return isObjectType(type) && chosen.length > 0 ? chosen : [{ typeName: concrete?.name ?? type.name }, ...chosen];
  }

  private childrenOf(type: GraphQLNamedOutputType): OutputField[] {
    return fieldsOf(type).filter((field) => {
      const inner = getNamedType(field.type);
      return usable(field) && !isLeafType(inner) && !isPage(inner) && inner !== this.schema.getQueryType();
    });
  }

  private contentsOf(type: GraphQLNamedOutputType, wrappers: number): Chosen[] {
    const twice = isPage(type) && named(type, 'nodes');
    return this.childrenOf(type)
      .filter(({ name }) => !(twice && name === 'edges'))
      .slice(0, 12)
      .map((field) => ({ field, inner: this.of(getNamedType(field.type), wrappers - 1) }));
  }

  /** The small values that have no id, such as sums of money. */
  private valuesOf(type: GraphQLNamedOutputType, depth: number): Chosen[] {
    if (depth === 0) return [];
    return this.childrenOf(type)
      .filter(
        (field) => !isList(field) && isObjectType(getNamedType(field.type)) && !named(getNamedType(field.type), 'id'),
      )
      .map((field) => {
        const inner = getNamedType(field.type);
        return { field, inner: [...leavesOf(inner), ...this.valuesOf(inner, depth - 1)] };
      })
      .filter(({ inner }) => inner.length > 0 && leafCount(inner) <= LEAVES_PER_VALUE)
      .sort((a, b) => obscurityOf(a.field) - obscurityOf(b.field))
      .slice(0, VALUES_PER_THING);
  }

  /** Two members may not both give one name unless its types agree. */
  private ofMembers(members: readonly GraphQLNamedOutputType[]): Chosen[] {
    const types = new Map<string, string>();
    const agrees = (chosen: Chosen): boolean => {
      if (!('field' in chosen)) return false;
      const { name, type } = chosen.field;
      types.set(name, types.get(name) ?? String(type));
      return types.get(name) === String(type);
    };
    const fragments = members.map((member) => ({ on: member.name, inner: leavesOf(member).filter(agrees) }));
    return [{ typeName: members[0]?.name ?? '' }, ...fragments.filter(({ inner }) => inner.length > 0)];
  }
}

export function textOfSelection(chosen: readonly Chosen[]): string {
  const parts = chosen.map((each) => {
    if ('typeName' in each) return '__typename';
    const head = 'on' in each ? `... on ${each.on}` : each.field.name;
    return each.inner.length > 0 ? `${head} { ${textOfSelection(each.inner)} }` : head;
  });
  return parts.join(' ');
}

const NO_REFERENCES = new References({});

function sampleFields(chosen: readonly Chosen[]): [string, unknown][] {
  const member = chosen.find((each) => 'typeName' in each)?.typeName;
  return chosen.flatMap((each): [string, unknown][] => {
    if ('typeName' in each) return [['__typename', each.typeName]];
    if ('on' in each) return each.on === member ? sampleFields(each.inner) : [];
    const { name, type } = each.field;
    // A sample has no next page and no failure.
    if (/^has(Next|Previous)Page$/.test(name)) return [[name, false]];
    return [[name, /errors$/i.test(name) && isList(each.field) ? [] : sampleOfSelection(type, each.inner)]];
  });
}

export function sampleOfSelection(given: GraphQLOutputType, chosen: readonly Chosen[]): unknown {
  const type = getNullableType(given);
  if (isListType(type)) return [sampleOfSelection(type.ofType, chosen)];
  return isLeafType(type)
    ? sampleOf(NO_REFERENCES, leafSchema(type), 'reply')
    : Object.fromEntries(sampleFields(chosen));
}
