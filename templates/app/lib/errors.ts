import type { Context } from 'hono';
import { HTTPException } from 'hono/http-exception';
import type { ContentfulStatusCode } from 'hono/utils/http-status';
import type * as z from 'zod';

/** A failure that the caller is told about. `fields` says what is wrong with each value that they sent. */
export class Refused extends HTTPException {
  constructor(
    status: ContentfulStatusCode,
    message: string,
    readonly fields?: Record<string, string>,
  ) {
    super(status, { message });
  }
}

export function invalid(fields: Record<string, string>, status: 400 | 409 = 400): Refused {
  const problems = Object.entries(fields).map(([name, problem]) => (name ? `${name}: ${problem}` : problem));
  return new Refused(status, problems.join('; '), fields);
}

/** The value as the schema reads it, or else a refusal that names each wrong field. */
export function parse<Schema extends z.ZodType>(schema: Schema, value: unknown): z.output<Schema> {
  const { success, data, error } = schema.safeParse(value, {
    error: ({ input }) => (input === undefined || input === null || input === '' ? 'This is required' : undefined),
  });
  if (success) return data;
  throw invalid(Object.fromEntries(error.issues.toReversed().map(({ path, message }) => [path.join('.'), message])));
}

export const wantsPage = (c: Context): boolean => c.req.header('Accept')?.includes('text/html') ?? false;

/** What the caller may know of an error. Any other than a refusal goes to the log. */
function refusalOf(error: Error): Refused {
  if (error instanceof HTTPException) return error;
  console.error(error);
  return new Refused(500, 'Something went wrong in the app. Its log says what.');
}

export function answerError(error: Error, c: Context): Response {
  const { message, fields, status } = refusalOf(error);
  return c.json({ error: message || 'The request was refused.', fields }, status);
}

export const answerNotFound = (c: Context): Response => c.json({ error: 'There is nothing at this address.' }, 404);
