// Runs an agent's script. Remit and this process exchange lines of JSON: the script and the outcomes of its calls come
// on standard input, and its calls and its end leave on standard output. What the script prints goes to standard error.
import { Console } from 'node:console';
import { createInterface } from 'node:readline';

interface Outcome {
  readonly id: number;
  readonly data?: unknown;
  readonly failure?: { readonly message: string };
}

const lines = createInterface({ input: process.stdin })[Symbol.asyncIterator]();
const waiting = new Map<number, PromiseWithResolvers<unknown>>();

/** Left to itself, JSON makes `{}` of a map or a set, and null of NaN, which as a parameter empties a value. */
function plain(key: string, value: unknown): unknown {
  if (typeof value === 'number' && !Number.isFinite(value)) throw new Error(`${key} is ${value}, which JSON lacks.`);
  if (value instanceof Promise) throw new Error(`${key} is a promise. Await it.`);
  if (value instanceof Map) return Object.fromEntries(value);
  if (value instanceof Set || value instanceof Iterator) return [...value];
  return typeof value === 'bigint' ? String(value) : value;
}

const send = (message: object): boolean => process.stdout.write(`\n${JSON.stringify(message, plain)}\n`);

function call(tool: string, params: unknown = {}): Promise<unknown> {
  const [id, answer] = [waiting.size, Promise.withResolvers()];
  send({ id, tool, params });
  waiting.set(id, answer);
  return answer.promise;
}

const tools = new Proxy({}, { get: (_, tool) => (params: unknown) => call(String(tool), params) });

async function run(script: string): Promise<void> {
  const code = new Bun.Transpiler({ loader: 'ts' }).transformSync(`async function script() {${script}\n}`);
  const result: unknown = await new Function('tools', 'call', `${code}; return script()`)(tools, call);
  send({ end: { result: result ?? null, error: null } });
}

function fail(error: unknown): void {
  const cause = error instanceof AggregateError ? error.errors[0] : error;
  const line = cause?.position ? ` (line ${cause.position.line})` : '';
  send({ end: { result: null, error: `${cause?.message ?? cause}${line}` } });
}

Object.assign(globalThis, { console: new Console(process.stderr) });
process.on('unhandledRejection', fail).on('uncaughtException', fail);
run(JSON.parse((await lines.next()).value)).catch(fail);

for await (const line of lines) {
  const { id, data, failure }: Outcome = JSON.parse(line);
  if (failure) waiting.get(id)?.reject(Object.assign(new Error(), failure));
  else waiting.get(id)?.resolve(data);
}
process.exit(0);
