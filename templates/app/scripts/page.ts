// bun run page create <name> --namespace= [--path=] [--title=] [--model=]
// bun run page change <name> title|path|namespace|columns|fields|actions|remove <argument>...
import type { Model } from '../lib/models/model';
import { ACTIONS } from '../lib/models/operations';
import type { Namespace } from '../lib/namespace';
import { guarded, isNeeded } from '../lib/pages/model-pages';
import type { Page } from '../lib/pages/page';
import { changing, choose, generate, withOptions } from './kit/command';
import { addFeature } from './kit/features';
import { checkedPath, checkedTitle, literal, plainName, titleFrom } from './kit/names';
import { argumentsAs, oneOf, Problem } from './kit/problem';
import { checkFree } from './kit/routes';
import { Thing } from './kit/things';
import { exposure, isInternal, known, openModel } from './model/models';
import { modelPagesSource, modelPagesTest, pageSource, pageTest } from './templates/page';

const LISTED_COLUMNS = 6;

/** The path under the namespace's own, which may have been given too. */
async function freePath(namespace: Namespace, given: string): Promise<string> {
  const whole = checkedPath(given);
  const path = whole.startsWith(`${namespace.path}/`) ? whole.slice(namespace.path.length) : whole;
  await checkFree(namespace.path, path, 'Give the page another path.');
  return path;
}

/** The attributes that outsiders who open a page of this namespace cannot set, unless the page opens them. */
async function withheldIn(model: Model, namespace: Namespace): Promise<string[]> {
  for (const { to } of Object.values(model.attributes)) if (to) await openModel(to);
  return isInternal(namespace) ? [] : guarded(model);
}

async function layoutOf(model: Model, namespace: Namespace): Promise<{ columns: string[]; fields: string[] }> {
  const [columns, fields] = [[] as string[], [] as string[]];
  const withheld = await withheldIn(model, namespace);
  for (const [name, { type, to }] of Object.entries(model.attributes)) {
    const closed = withheld.includes(name) && !isNeeded(model, name);
    if ((closed && to) || (type === 'owner' && !isInternal(namespace))) continue;
    if (type !== 'owner' && !closed) fields.push(name);
    if (!['text', 'json', 'file'].includes(type)) columns.push(name);
  }
  const listed = columns.length > 0 ? columns : fields.slice(0, 1);
  return { columns: [...listed, 'updated_at'].slice(0, LISTED_COLUMNS), fields };
}

async function reach(file: Thing, model: Model, namespace: Namespace): Promise<string> {
  const closed = (await withheldIn(model, namespace)).filter((name) => !file.text('opens')?.match(`['"]${name}['"]`));
  const needed = closed.find((name) => isNeeded(model, name));
  const kept = closed.length > 0 ? ` Their form leaves out ${closed.join(', ')}, unless you change its fields.` : '';
  if (!needed) return exposure(model, namespace) + kept;
  return (
    `${exposure(model, namespace)} They cannot create any yet: choosing the required ${needed} would show them ` +
    `every ${model.attributes[needed]?.to}. To allow that, change the page's fields, and name it among them.`
  );
}

async function create(args: string[]): Promise<string> {
  const [given, options] = withOptions(args, 'namespace', 'path', 'title', 'model');
  const file = Thing.fresh('page', plainName('a page', argumentsAs('<name> --namespace=', given)[0], 'tickets'));
  const area = Thing.named('namespace', options.namespace ?? '');
  const namespace = await area.load<Namespace>();
  const path = await freePath(namespace, options.path ?? file.key.replaceAll('_', '-'));
  const page = { file, area, path, title: checkedTitle(options.title ?? titleFrom(file.key)) };
  const said = `Created the page ${file.key} at ${namespace.path}${path}.`;
  addFeature('pages');
  if (options.model === undefined) {
    file.create('pages', pageSource(page), pageTest(file));
    return `${said} Its content is in ${file.path}.`;
  }
  const { file: of, model } = await openModel(options.model);
  const { columns, fields } = await layoutOf(model, namespace);
  file.create('pages', modelPagesSource(page, of, columns, fields), modelPagesTest(file, of));
  return `${said} ${await reach(file, model, namespace)}`;
}

async function modelOf(file: Thing): Promise<Model> {
  const { model } = await file.load<{ model?: Model }>();
  if (!model) throw new Problem('invalid', `${file.key} is not the page of a model. Edit ${file.path}.`);
  return model;
}

function title(file: Thing, args: string[]): string {
  file.set(['title'], literal(checkedTitle(args.join(' '))));
  return `Changed the title of ${file.key}.`;
}

async function path(file: Thing, args: string[]): Promise<string> {
  const page = await file.load<Page>();
  const next = await freePath(page.namespace, argumentsAs('path <path>', args)[0]);
  file.set(['path'], literal(next));
  return `${file.key} is now at ${page.namespace.path}${next}.`;
}

async function namespace(file: Thing, args: string[]): Promise<string> {
  const area = Thing.named('namespace', argumentsAs('namespace <name>', args)[0]);
  const [page, next] = [await file.load<Page & { model?: Model }>(), await area.load<Namespace>()];
  const at = page.href.slice(page.namespace.path.length) || '/';
  await checkFree(next.path, at, 'Change the path of the page first.');
  const before = file.text('namespace') ?? '';
  file.set(['namespace'], area.name);
  file.import(area.name, area.from.source);
  file.unimport(before);
  return `${file.key} is now at ${next.path}${at}. ${page.model ? await reach(file, page.model, next) : ''}`;
}

async function columns(file: Thing, args: string[]): Promise<string> {
  const model = await modelOf(file);
  const names = argumentsAs('columns <attribute>...', args).map((given) =>
    given === 'created_at' || given === 'updated_at' ? given : known(model, given),
  );
  file.set(['columns'], literal([...new Set(names)]));
  return `The list of ${file.key} shows ${names.join(', ')}.`;
}

async function fields(file: Thing, args: string[]): Promise<string> {
  const model = await modelOf(file);
  const names = argumentsAs('fields <attribute>...', args).map((given) => known(model, given));
  for (const [name, { type, required, default: fallback }] of Object.entries(model.attributes)) {
    if (type === 'owner' && names.includes(name))
      throw new Problem('invalid', `${name} is set by itself. Leave it out.`);
    if (required && fallback === undefined && !names.includes(name)) {
      throw new Problem('invalid', `${name} is required and has no default, so the form needs it.`);
    }
  }
  file.set(['fields'], literal([...new Set(names)]));
  const withheld = await withheldIn(model, (await file.load<Page>()).namespace);
  const opens = withheld.filter((name) => names.includes(name));
  if (opens.length > 0 || file.text('opens')) file.set(['opens'], literal(opens));
  const listed = opens.flatMap((name) => model.attributes[name]?.to ?? []);
  const shown = listed.map((other) => ` It shows outsiders every ${other}.`);
  return `The form of ${file.key} sets ${names.join(', ')}.${shown.join('')}`;
}

async function actions(file: Thing, args: string[]): Promise<string> {
  await modelOf(file);
  const names = argumentsAs('actions <action>...', args).map((given) => oneOf('An action', given, ACTIONS));
  file.set(['actions'], literal([...new Set(names)]));
  return `${file.key} offers ${names.join(', ')}.`;
}

const remove = (file: Thing): string => file.remove('pages');

const change = changing((name) => Thing.named('page', name), {
  title,
  path,
  namespace,
  columns,
  fields,
  actions,
  remove,
});

await generate(choose('The command', { create, change }));
