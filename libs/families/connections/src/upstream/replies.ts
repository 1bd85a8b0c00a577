import { isUtf8 } from 'node:buffer';
import { MIMEType } from 'node:util';
import type { CallToolResult } from '@modelcontextprotocol/client';
import { clip, Doc, IsAnyJson, IsMap, IsOneOf, parseJson, Refusal, type JsonObject } from '@remit/kernel';
import type { UpstreamReply } from '@remit/platform';
import { IsInt, IsOptional } from 'class-validator';
import type { Service } from '../connection/connection.js';
import type { GraphqlCall, HttpCall } from '../description/description.js';
import { listOf, objectOf } from '../description/loose.js';

export class OperationResult {
  @Doc("The service's HTTP status.") @IsInt() readonly status!: number;
  @Doc('What it answered: JSON, text, or null for nothing.') @IsAnyJson() readonly body!: unknown;
  @Doc('Present if the body is bytes, in base64.') @IsOptional() @IsOneOf(['base64']) readonly encoding?: 'base64';

  @Doc('The headers that tell of the body or of further pages.')
  @IsOptional()
  @IsMap({ type: 'string' })
  readonly headers?: Readonly<Record<string, string>>;

  @Doc('The parameters to add for the next page, if there is one.')
  @IsOptional()
  @IsMap()
  readonly next_page?: JsonObject;
}

const QUOTED_CHARACTERS = 8000;
const TELLING_HEADERS = /^(link|location|etag|last-modified|content-(disposition|range))$|page|cursor|total|next/;

function decoded(bytes: Buffer, type: string): string | undefined {
  try {
    const charset = type.includes('charset') ? new MIMEType(type).params.get('charset') : undefined;
    if (charset) return new TextDecoder(charset).decode(bytes);
  } catch {
    // A character set that nobody knows says nothing about the bytes.
  }
  return isUtf8(bytes) && !bytes.includes(0) ? new TextDecoder().decode(bytes) : undefined;
}

/** A reply is taken for what it is, whatever its description promised. */
export function contentOf({ headers, body: bytes }: UpstreamReply): Pick<OperationResult, 'body' | 'encoding'> {
  if (bytes.length === 0) return { body: null };
  const type = String(headers['content-type'] ?? '');
  const text = decoded(bytes, type);
  if (text === undefined) return { body: bytes.toString('base64'), encoding: 'base64' };
  try {
    // In a list, a number that stands alone keeps its digits too.
    const values = /json/i.test(type) || /^\s*[{[]/.test(text) ? listOf(parseJson(`[${text}]`, 'The reply')) : [];
    return { body: values.length === 1 ? values[0] : text };
  } catch {
    return { body: text };
  }
}

/** @param what The service's own words, or a value to quote. */
export function upstream({ name }: Service, lead: string, what: unknown, retryable = false): Refusal {
  const text = typeof what === 'string' ? what : what === null ? '' : JSON.stringify(what);
  const quoted = clip(text, QUOTED_CHARACTERS).replaceAll('\0', '').toWellFormed();
  return new Refusal('upstream', `${name} ${lead}${quoted ? `: ${quoted}` : '.'}`, '', retryable);
}

/** Throws unless the status is one of success. */
export function checkStatus(service: Service, reply: UpstreamReply, reads: boolean): void {
  const { status, headers } = reply;
  if (status < 300 || status === 303 || status === 304) return;
  const { body, encoding } = contentOf(reply);
  const wait =
    headers['retry-after'] === undefined ? '' : ` (Retry-After: ${clip(String(headers['retry-after']), 40)})`;
  const moved = headers.location === undefined ? '' : ` (Location: ${clip(String(headers.location), 200)})`;
  const doubt = (status >= 500 || status === 302) && !reads ? ', and may have applied the call' : '';
  throw upstream(
    service,
    `answered ${status}${wait}${moved}${doubt}`,
    encoding ? null : body,
    status === 429 || (status >= 500 && reads),
  );
}

function stripePage({ parameters }: HttpCall, body: unknown, url: string): JsonObject | undefined {
  const { has_more, next_page, data } = objectOf(body);
  if (has_more !== true) return undefined;
  if (typeof next_page === 'string') return { page: next_page };
  if (!parameters.some(({ name }) => name === 'starting_after')) return undefined;
  const backwards = new URL(url).searchParams.has('ending_before');
  return { [backwards ? 'ending_before' : 'starting_after']: objectOf(listOf(data).at(backwards ? 0 : -1)).id };
}

export function httpResult(service: Service, call: HttpCall, url: string, reply: UpstreamReply): OperationResult {
  const content = contentOf(reply);
  const told = Object.entries(reply.headers)
    .filter(([name]) => TELLING_HEADERS.test(name) || (name === 'content-type' && typeof content.body === 'string'))
    .map(([name, value]) => [name, String(value)] as const);
  return {
    ...{ status: reply.status, ...content, headers: told.length > 0 ? Object.fromEntries(told) : undefined },
    next_page: service.settings.kind === 'stripe' ? stripePage(call, content.body, url) : undefined,
  };
}

export const isThrottled = (errors: unknown): boolean =>
  listOf(errors).some((error) => objectOf(objectOf(error).extensions).code === 'THROTTLED');

export function graphqlResult(service: Service, call: GraphqlCall, reply: UpstreamReply): OperationResult {
  const content = contentOf(reply).body;
  const { data, errors } = objectOf(content);
  if (errors && JSON.stringify(errors) !== '[]') {
    throw upstream(service, `answered ${reply.status} with errors`, { errors, data }, isThrottled(errors));
  }
  if (data === undefined) throw upstream(service, `answered ${reply.status} with no GraphQL result`, content);
  const body = objectOf(data)[call.field] ?? null;
  const failures = Object.keys(call.failures).flatMap((field) => listOf(objectOf(body)[field]));
  if (failures.length > 0) throw upstream(service, `refused ${call.field}`, { errors: failures, data });
  const { hasNextPage, endCursor } = objectOf(objectOf(body).pageInfo);
  return {
    status: reply.status,
    body,
    next_page: call.paged && hasNextPage && endCursor ? { after: endCursor } : undefined,
  };
}

export interface McpReply {
  readonly status: number;
  readonly result: CallToolResult;
}

export function mcpResult(service: Service, { status, result }: McpReply): OperationResult {
  const { isError, content, structuredContent } = result;
  const texts = content.flatMap((block) => (block.type === 'text' ? block.text : []));
  const body = structuredContent ?? (texts.length === content.length ? texts.join('\n') : content);
  if (isError) throw upstream(service, 'answered with an error', body);
  return { status, body };
}

/** A result is kept until its caller collects it, and PostgreSQL keeps no NUL and no half of a surrogate pair. */
export function storable(result: OperationResult): OperationResult {
  const text = JSON.stringify(result);
  if (!text.includes('\\u')) return result;
  return JSON.parse(
    text.replace(/(\\\\)|\\u(?:0000|d[89a-f]..)/g, (_, slash?: string) => slash ?? '\ufffd'),
  ) as OperationResult;
}
