// bun run namespace create <name> <method>... [--title=] [--path=]
// bun run namespace change <name> sign_in|sign_up|title|path|remove <argument>...
import { changing, choose, generate, withOptions } from './kit/command';
import { addFeature } from './kit/features';
import { read, remove as removeFile, write } from './kit/files';
import { addMigration, inSchema } from './kit/migrations';
import { checkedPath, checkedTitle, literal, plainName, titleFrom } from './kit/names';
import { argumentsAs, oneOf, Problem, quote } from './kit/problem';
import { checkFree } from './kit/routes';
import { Thing } from './kit/things';
import { type Method, namespaceSource, signInTest, TABLES } from './templates/namespace';

const METHODS = ['workspace', 'password', 'token', 'none'] as const;

const testOf = (file: Thing, method: Method): string => file.test.replace(/\.test\.ts$/, `.${method}.test.ts`);
const callOf = (method: Method) => (text: string) => text.startsWith(`${method}(`);

async function freePath(given: string): Promise<string> {
  const path = checkedPath(given);
  if (path.lastIndexOf('/') > 0 || path === '/')
    throw new Problem('invalid', 'A namespace has a path of one part, such as "/staff".');
  if (path === '/webhooks') throw new Problem('taken', '/webhooks is for webhooks. Choose another path.');
  await checkFree('', path, 'Choose another.');
  return path;
}

function addMethod(file: Thing, method: Method): void {
  file.import(method, `../../lib/sign-in/${method}`);
  file.append(['signIn'], `${method}()`);
  write(testOf(file, method), signInTest(file, method));
  const [table, statements] = TABLES[method]?.(file.key.replaceAll('-', '_')) ?? [];
  if (!table || !statements) return;
  if (!inSchema(table)) addMigration(`create_${table}`, statements);
  addFeature('pages');
}

function sign_in(file: Thing, args: string[]): string {
  const methods = new Set(argumentsAs('sign_in <method>...', args).map((given) => oneOf('A sign-in', given, METHODS)));
  if (methods.has('none') && methods.size > 1) throw new Problem('invalid', 'none admits everyone, so give it alone.');
  for (const method of METHODS) {
    const has = file.items('signIn').some(callOf(method));
    if (methods.has(method) && !has) addMethod(file, method);
    if (methods.has(method) || !has) continue;
    file.drop(['signIn'], callOf(method));
    file.unimport(method);
    removeFile(testOf(file, method));
  }
  const path = file.text('path')?.slice(1, -1);
  return [
    `${path} is open to: ${[...methods].join(', ')}.`,
    methods.has('password') && `Builders open accounts at ${path}/accounts, unless you change sign_up to open.`,
    methods.has('token') && `Builders issue tokens at ${path}/tokens.`,
    !(methods.size === 1 && methods.has('workspace')) && 'Outsiders reach it only while the app is public.',
  ]
    .filter(Boolean)
    .join(' ');
}

function sign_up(file: Thing, args: string[]): string {
  const open = oneOf('sign_up', argumentsAs('sign_up <open or closed>', args)[0], ['open', 'closed']) === 'open';
  if (!file.items('signIn').some(callOf('password'))) {
    throw new Problem('invalid', `${file.key} has no sign-in by password. Change its sign_in first.`);
  }
  file.drop(['signIn'], callOf('password'));
  file.append(['signIn'], open ? 'password({ signUp: true })' : 'password()');
  return open ? `Anyone who reaches the app can create an account in ${file.key}.` : 'Only builders open accounts.';
}

function title(file: Thing, args: string[]): string {
  file.set(['title'], literal(checkedTitle(args.join(' '))));
  return `Changed the title of ${file.key}.`;
}

async function path(file: Thing, args: string[]): Promise<string> {
  const next = await freePath(argumentsAs('path <path>', args)[0]);
  file.set(['path'], literal(next));
  return `${file.key} is now at ${next}, with its pages and operations.`;
}

function remove(file: Thing): string {
  const user = [...Thing.all('model'), ...Thing.all('page')].find((other) => read(other.path).includes(file.name));
  if (user || file.key === 'api')
    throw new Problem('in_use', `${quote(user?.path ?? 'Each new model')} uses ${file.key}.`);
  for (const method of METHODS) removeFile(testOf(file, method));
  return `${file.remove('namespaces')} The tables of its accounts and tokens stay.`;
}

async function create(args: string[]): Promise<string> {
  const [given, options] = withOptions(args, 'title', 'path');
  const [name, ...methods] = argumentsAs('<name> <method>...', given);
  const file = Thing.fresh('namespace', plainName('a namespace', name, 'staff'));
  const at = await freePath(options.path ?? file.key);
  file.create('namespaces', namespaceSource(file, checkedTitle(options.title ?? titleFrom(file.key)), at));
  return sign_in(file, methods);
}

const change = changing((name) => Thing.named('namespace', name), { sign_in, sign_up, title, path, remove });

await generate(choose('The command', { create, change }));
