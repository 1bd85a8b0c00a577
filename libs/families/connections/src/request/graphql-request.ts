import { Refusal, type JsonObject } from '@remit/kernel';
import type { Settings } from '../connection/connection.js';
import type { GraphqlCall } from '../description/description.js';
import { objectOf, textOf } from '../description/loose.js';
import { gathered, jsonOf, type Request } from './request.js';

const PAGE_SIZE = 20;

/** A caller's selection, written anew from its syntax tree, so that it cannot close its field and open another. */
async function checkedSelection(text: string, key: string): Promise<string> {
  const { Kind, parse, print, stripIgnoredCharacters } = await import('graphql/index.js');
  const invalid = (why: string): Refusal =>
    new Refusal('invalid', `${key} must be one GraphQL selection, such as "id name". ${why}`);
  try {
    const [first, second] = parse(/^\s*\{/.test(text) ? text : `{${text}\n}`, { maxLexicalTokens: 20_000 }).definitions;
    if (first?.kind === Kind.OPERATION_DEFINITION && !second)
      return stripIgnoredCharacters(print(first.selectionSet)).slice(1, -1);
  } catch (error) {
    throw invalid(error instanceof RangeError ? 'It is nested too deeply.' : (error as Error).message);
  }
  throw invalid('It closes a brace that it did not open.');
}

export function postOf({ base_url, headers }: Settings, body: object, repeatable: boolean): Request {
  return {
    ...{ method: 'POST', url: base_url, body: [jsonOf(body)], repeatable },
    headers: { accept: 'application/json', 'content-type': 'application/json', ...headers },
  };
}

/** @param key Goes with a mutation that the service applies once for each key. */
export async function graphqlRequest(
  settings: Settings,
  call: GraphqlCall,
  input: JsonObject,
  key: string,
): Promise<Request> {
  const given = objectOf(gathered(call.variables, input));
  const values = call.paged && (given.first ?? given.last) === undefined ? { ...given, first: PAGE_SIZE } : given;
  const variables = call.variables.filter(({ name }) => Object.hasOwn(values, name));
  const listed = (texts: string[]): string => (texts.length > 0 ? `(${texts.join(', ')})` : '');

  const { selection } = call;
  const own = selection && textOf(input[selection.key]);
  const failures = Object.entries(call.failures).map(([field, inner]) => `${field} { ${inner} }`);
  const chosen = own === undefined ? selection?.text : await checkedSelection(own, selection?.key ?? '');
  const missing =
    own === undefined ? failures.filter((text) => !chosen?.includes(text.slice(0, text.indexOf('{') + 1))) : failures;
  const field = [
    call.field + listed(variables.map(({ name }) => `${name}: $${name}`)),
    call.idempotent && `@idempotent(key: ${JSON.stringify(key)})`,
    chosen !== undefined && `{ ${[chosen, ...missing].join(' ')} }`,
  ];
  const query = `${call.type}${listed(variables.map(({ name, type }) => `$${name}: ${type}`))} { ${field.filter(Boolean).join(' ')} }`;
  return postOf(settings, { query, variables: values }, call.type === 'query' || call.idempotent);
}
