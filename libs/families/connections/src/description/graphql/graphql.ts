import {
  buildClientSchema,
  buildSchema,
  getNamedType,
  GraphQLError,
  type GraphQLNamedOutputType,
  type GraphQLSchema,
  type IntrospectionQuery,
} from 'graphql';
import { Gathering, Unreadable, type Definition, type Description, type GraphqlCall } from '../description.js';
import { Inputs } from '../inputs.js';
import { listOf, objectOf, plain } from '../loose.js';
import { parseDocument } from '../parse.js';
import { References } from '../references.js';
import { sampleOf } from '../samples.js';
import { draftOf } from '../schemas.js';
import { inputSchema, inputTypesOf, isRequired } from './input-schemas.js';
import {
  fieldsOf,
  isPage,
  leavesOf,
  sampleOfSelection,
  Selections,
  textOfSelection,
  type OutputField,
} from './selections.js';

/** Reads SDL, or the reply to an introspection query. */
export function graphqlSchemaOf(text: string): GraphQLSchema {
  const reply = /^\s*\{/.test(text) ? objectOf(parseDocument(text)) : undefined;
  const { __schema } = objectOf(reply?.data ?? reply);
  if (reply && !__schema) {
    const refusal = plain(objectOf(listOf(reply.errors)[0]).message, 300);
    throw new Unreadable(`At its top there is no "__schema". ${refusal}`.trim());
  }
  try {
    const schema = reply
      ? buildClientSchema({ __schema } as IntrospectionQuery, { assumeValid: true })
      : buildSchema(text, { assumeValid: true });
    // Types are read on demand, and a fault in one should show now.
    for (const type of Object.values(schema.getTypeMap())) if ('getFields' in type) type.getFields();
    return schema;
  } catch (error) {
    const [at] = error instanceof GraphQLError ? (error.locations ?? []) : [];
    const place = at ? ` at line ${at.line}, column ${at.column}` : '';
    throw new Unreadable(`It is no GraphQL schema${place}: ${plain((error as Error).message, 300)}`);
  }
}

/** What a caller needs in order to write a selection: the fields that the default leaves out. */
function aboutSelection(type: GraphQLNamedOutputType, usual: string): string {
  const inner = (field: OutputField): GraphQLNamedOutputType => getNamedType(field.type);
  const selected = new Set(usual.split(' '));
  const things = fieldsOf(type).some(({ name }) => name === 'id') ? [] : fieldsOf(type).map(inner);
  const more = [...new Set([type, ...things])].flatMap((each) => {
    const left = fieldsOf(each).filter(({ name, deprecationReason }) => !deprecationReason && !selected.has(name));
    const listed = left.map(
      (field) => `${field.name}${field.args.some(isRequired) ? '(…)' : ''}: ${inner(field).name}`,
    );
    return listed.length > 0 ? `${each.name} also has ${listed.join(', ')}.` : [];
  });
  return `The fields to return, as a GraphQL selection. Default: ${usual}. ${plain(more.join(' '), 4000)}`.trim();
}

/** Shopify answers a mutation that failed with success, and lists the faults in a field of the payload. */
function failuresOf(type: GraphQLNamedOutputType): GraphqlCall['failures'] {
  const all = fieldsOf(type).filter(({ name }) => /userErrors$/i.test(name));
  const current = all.filter(({ deprecationReason }) => !deprecationReason);
  return Object.fromEntries(
    (current.length > 0 ? current : all).map((field) => [
      field.name,
      textOfSelection(leavesOf(getNamedType(field.type))),
    ]),
  );
}

class GraphqlReader {
  private readonly references: References;
  private readonly selections: Selections;

  constructor(
    private readonly schema: GraphQLSchema,
    private readonly shopify: boolean,
  ) {
    this.references = new References(inputTypesOf(schema));
    this.selections = new Selections(schema);
  }

  read(): Description {
    const gathering = new Gathering();
    const roots = [
      ['query', this.schema.getQueryType()],
      ['mutation', this.schema.getMutationType()],
      ['subscription', this.schema.getSubscriptionType()],
    ] as const;
    for (const [type, root] of roots) {
      for (const field of root ? fieldsOf(root) : []) {
        gathering.add(`${type} ${field.name}`, () => {
          if (type === 'subscription') throw new Unreadable('A subscription is a stream, and a tool returns once.');
          const result = getNamedType(field.type);
          if (result === this.schema.getQueryType())
            throw new Unreadable('It leads to every other query, past their levels.');
          const many = isPage(result) || String(field.type).startsWith('[');
          const summary = plain(field.description, 240) || `The ${type} ${field.name}.`;
          return {
            title: field.name,
            effect: type === 'query' ? 'read' : 'execute',
            summary: field.deprecationReason ? `Deprecated. ${summary}` : summary,
            keywords: type === 'query' ? (many ? 'list' : 'get') : '',
            definition: this.define(type, field),
          };
        });
      }
    }
    return { operations: gathering.operations, leftOut: gathering.leftOut };
  }

  private define(type: GraphqlCall['type'], field: OutputField): Definition {
    const inputs = new Inputs();
    const variables = field.args.map((argument) => {
      const schema = inputSchema(argument);
      const example = isRequired(argument) ? sampleOf(this.references, schema, 'request') : undefined;
      const key = inputs.add(argument.name, 'arguments', draftOf(this.references, schema), example);
      return { key, name: argument.name, type: String(argument.type) };
    });
    const result = getNamedType(field.type);
    const chosen = this.selections.of(result);
    const text = textOfSelection(chosen);
    const key = text && inputs.add('select', 'reply', { types: ['string'], description: aboutSelection(result, text) });
    const changesShop = this.shopify && type === 'mutation';
    const call: GraphqlCall = {
      ...{ protocol: 'graphql', type, field: field.name, variables, selection: key ? { text, key } : undefined },
      failures: changesShop ? failuresOf(result) : {},
      idempotent: changesShop && (field.description?.includes('@idempotent') ?? false),
      paged: isPage(result) && ['first', 'after'].every((name) => field.args.some((each) => each.name === name)),
    };
    return { ...inputs.result, call, sample: { status: 200, body: sampleOfSelection(field.type, chosen) } };
  }
}

export function describeGraphql(text: string, shopify: boolean): Description {
  return new GraphqlReader(graphqlSchemaOf(text), shopify).read();
}
