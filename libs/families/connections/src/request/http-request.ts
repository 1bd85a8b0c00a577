import { quote, Refusal, type JsonObject, type ObjectSchema } from '@remit/kernel';
import type { HttpCall, Parameter } from '../description/description.js';
import { objectOf } from '../description/loose.js';
import { encodeBody, formOf } from './bodies.js';
import { gathered, type Request } from './request.js';
import { rootOf, type Target } from './servers.js';
import { headerOf, pairsOf, segmentOf } from './styles.js';

/** Also where a server that decodes the path before it resolves it would find one. */
const DOT_SEGMENT = /(^|\/|%2F|%5C)\.\.?($|\/|%2F|%5C|%3B|;)/i;

function pathOf(template: string, parameters: readonly Parameter[], input: JsonObject): string {
  return template.replace(/[^/]+/g, (segment) => {
    const keys: string[] = [];
    const filled = segment.replace(/\{([^{}]+)\}/g, (_, name: string) => {
      const parameter = parameters.find((each) => each.in === 'path' && each.name === name);
      const text = parameter ? segmentOf(name, input[parameter.key], parameter) : '';
      keys.push(parameter?.key ?? name);
      if (text === '') throw new Refusal('invalid', `${keys.at(-1) ?? ''} is part of the path, so it cannot be empty.`);
      return text;
    });
    if (!DOT_SEGMENT.test(filled)) return filled;
    throw new Refusal(
      'invalid',
      `${keys.join(' and ')} would lead to another path; got ${quote(input[keys[0] ?? ''])}.`,
    );
  });
}

function headersOf(given: readonly Parameter[], input: JsonObject): Record<string, string> {
  const headers = given
    .filter((each) => each.in === 'header')
    .map((each): [string, string] => {
      const text = headerOf(input[each.key], each);
      if (/^[ -~]*$/.test(text)) return [each.name.toLowerCase(), text];
      throw new Refusal('invalid', `${each.key} is a header, which takes only printable ASCII; got ${quote(text)}.`);
    });
  const cookies = given
    .filter((each) => each.in === 'cookie')
    .flatMap((each) => pairsOf(each.name, input[each.key], each));
  return { ...Object.fromEntries(headers), ...(cookies.length > 0 && { cookie: cookies.join('; ') }) };
}

/** An object's fields can be parameters of the query, but not those that have a place of their own, and perhaps a rule. */
function checkFields(parameters: readonly Parameter[], { key, style, explode }: Parameter, input: JsonObject): void {
  const fields = style === 'form' && explode ? objectOf(input[key]) : {};
  const twin = parameters.find((each) => each.in === 'query' && each.key !== key && Object.hasOwn(fields, each.name));
  if (twin)
    throw new Refusal('invalid', `${key}.${twin.name} would be sent as the parameter ${twin.key}. Give it as that.`);
}

/** @param key Goes with a write to a service that applies one key once. */
export function httpRequest(
  target: Target,
  call: HttpCall,
  schema: ObjectSchema,
  input: JsonObject,
  key: string,
): Request {
  const { method, parameters, body } = call;
  const stripe = target.settings.kind === 'stripe';
  const style = stripe ? 'deepObject' : undefined;
  const given = parameters.filter((each) => (input[each.key] ?? null) !== null);
  for (const each of given) if (each.in === 'query' && !stripe) checkFields(parameters, each, input);
  const [template = '', ...fixed] = call.path.split('?');
  const query = given
    .filter((each) => each.in === 'query')
    .flatMap((each) => pairsOf(each.name, input[each.key], { ...each, style: style ?? each.style }));

  // Stripe describes a body for every method, and reads one only from a POST.
  const inQuery = body && stripe && method !== 'POST';
  if (inQuery) query.push(...formOf(body, objectOf(gathered(body.from, input)), style));
  const unwanted = body && method === 'DELETE' && !body.required && JSON.stringify(gathered(body.from, input)) === '{}';
  const encoded = body && !inQuery && !unwanted ? encodeBody(body, schema, input, style) : undefined;

  const search = [...fixed, ...query].join('&');
  const { version } = target.facts;
  return {
    method,
    url: rootOf(target, call.server) + pathOf(template, parameters, input) + (search && `?${search}`),
    headers: {
      accept: call.accept,
      ...headersOf(given, input),
      ...(encoded && { 'content-type': encoded.type }),
      ...(stripe && version !== undefined && { 'stripe-version': version }),
      ...(stripe && method === 'POST' && { 'idempotency-key': key }),
      ...target.settings.headers,
    },
    body: encoded?.chunks,
    repeatable: stripe || method === 'GET' || method === 'HEAD',
  };
}
