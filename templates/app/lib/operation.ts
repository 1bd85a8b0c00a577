import type { Context } from 'hono';
import type * as z from 'zod';
import type { Env } from '../src/env';
import { parse, Refused } from './errors';
import type { Part } from './parts';

/** A route that takes and returns JSON. It appears in /openapi.json, and so becomes a tool of the workspace. */
export interface Operation<
  Params extends z.ZodObject = z.ZodObject,
  Query extends z.ZodObject = z.ZodObject,
  Body extends z.ZodType = z.ZodType,
  Result extends z.ZodType = z.ZodType,
> {
  /** The tool's name: a verb and a noun, such as `close_ticket`. */
  readonly id: string;
  /** What it does, for an agent that has nothing else to go by. */
  readonly summary: string;
  readonly method: 'get' | 'post' | 'put' | 'patch' | 'delete';
  /** Such as `/:id/close`. */
  readonly path?: string;
  readonly status?: 200 | 201;
  /** The values in the path and in the query arrive as text, so use `z.coerce` for others. */
  readonly params?: Params;
  readonly query?: Query;
  readonly body?: Body;
  /** Leave it out for an operation that returns a file, as a `Response`. */
  readonly result?: Result;
  handle(
    c: Context<Env>,
    input: { params: z.output<Params>; query: z.output<Query>; body: z.output<Body> },
  ): PromiseLike<z.output<Result> | Response> | z.output<Result> | Response;
}

export const defineOperation = <
  Params extends z.ZodObject,
  Query extends z.ZodObject,
  Body extends z.ZodType,
  Result extends z.ZodType,
>(
  operation: Operation<Params, Query, Body, Result>,
): Operation => operation;

const notJson = (): never => {
  throw new Refused(400, 'The body has to be JSON.');
};

async function answer(operation: Operation, c: Context<Env>): Promise<Response> {
  const { params, query, body, status } = operation;
  const result = await operation.handle(c, {
    params: params ? parse(params, c.req.param()) : {},
    query: query ? parse(query, c.req.query()) : {},
    body: body && parse(body, await c.req.json().catch(notJson)),
  });
  return result instanceof Response ? result : c.json(result, status);
}

/** Operations under one path. To have a namespace guard them, start the path with the namespace's. */
export function operations(path: string, list: readonly Operation[]): Part & { readonly path: string } {
  const placed = list.map((operation) => ({ ...operation, path: path + (operation.path ?? '') }));
  return {
    path,
    operations: placed,
    mount(app) {
      for (const operation of placed) app.on(operation.method, operation.path, (c) => answer(operation, c));
    },
  };
}
