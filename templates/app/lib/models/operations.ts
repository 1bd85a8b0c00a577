import * as z from 'zod';
import type { Namespace } from '../namespace';
import { defineOperation, operations } from '../operation';
import { type Attribute, schemaOf, wordsOf } from './attributes';
import type { Model } from './model';
import { Records } from './records';

export const ACTIONS = ['list', 'get', 'create', 'update', 'delete'] as const;
export type Action = (typeof ACTIONS)[number];

interface ModelOperations {
  readonly model: Model;
  readonly namespace: Namespace;
  /** Under the namespace's path. */
  readonly path: string;
  /** Those that are offered, if not all. */
  readonly actions?: readonly Action[];
}

const params = z.object({ id: z.coerce.number().int() });

/** An attribute's value as a query spells it, if records can be filtered by it. */
export function filterOf(attribute: Attribute): z.ZodType | undefined {
  const { type } = attribute;
  if (type === 'boolean') return z.stringbool();
  if (type === 'integer' || type === 'references') return z.coerce.number().int();
  return ['string', 'email', 'date', 'choice', 'owner'].includes(type) ? schemaOf(attribute) : undefined;
}

function queryOf({ attributes, record }: Model) {
  const filters = Object.entries(attributes).flatMap(([name, attribute]) => {
    const filter = filterOf(attribute);
    return filter ? [[name, filter.optional().describe('Only those with this value.')] as const] : [];
  });
  const sorts = Object.keys(record.shape).flatMap((name) => [name, `-${name}`]);
  return z.strictObject({
    ...Object.fromEntries(filters),
    keyword: z.string().max(200).optional().describe('Words that must all occur.'),
    sort: z.enum(sorts).optional().describe('A minus puts the highest first. Newest first unless given.'),
    page: z.coerce.number().int().min(1).max(1_000_000).default(1),
    per_page: z.coerce.number().int().min(1).max(100).default(20),
  });
}

/** For `ticket`: list_tickets, get_ticket, create_ticket, update_ticket and delete_ticket. */
export function modelOperations({ model, namespace, path, actions = ACTIONS }: ModelOperations) {
  const { name, plural, draft, record: result } = model;
  const one = wordsOf(name);
  const all = {
    list: defineOperation({
      id: `list_${plural}`,
      summary: `List ${wordsOf(plural)}, a page at a time.`,
      method: 'get',
      query: queryOf(model),
      result: z.object({ items: z.array(result), page: z.int(), per_page: z.int(), total_count: z.int() }),
      handle: (c, { query: { keyword, sort, page, per_page, ...equal } }) =>
        new Records(c, model).search({ keyword, sort, page, per_page, equal }),
    }),
    get: defineOperation({
      id: `get_${name}`,
      summary: `Read one ${one}.`,
      method: 'get',
      path: '/:id',
      params,
      result,
      handle: (c, { params }) => new Records(c, model).get(params.id),
    }),
    create: defineOperation({
      id: `create_${name}`,
      summary: `Create one ${one}.`,
      method: 'post',
      status: 201,
      body: draft,
      result,
      handle: (c, { body }) => new Records(c, model).create(body),
    }),
    update: defineOperation({
      id: `update_${name}`,
      summary: `Change one ${one}. What you leave out stays as it is.`,
      method: 'patch',
      path: '/:id',
      params,
      body: draft.partial(),
      result,
      handle: (c, { params, body }) => new Records(c, model).update(params.id, body),
    }),
    delete: defineOperation({
      id: `delete_${name}`,
      summary: `Delete one ${one}, and return it.`,
      method: 'delete',
      path: '/:id',
      params,
      result,
      handle: (c, { params }) => new Records(c, model).delete(params.id),
    }),
  };
  const offered = actions.map((action) => all[action]);
  return { ...operations(namespace.path + path, offered), namespace };
}
