import { wordsOf } from '../../lib/models/attributes';
import type { Model } from '../../lib/models/model';
import type { Page } from '../../lib/pages/page';
import { addFeature } from '../kit/features';
import { addMigration, inSchema } from '../kit/migrations';
import { literal } from '../kit/names';
import { argumentsAs, Problem, quote } from '../kit/problem';
import { attributeName, createIndex, type Index, indexName, optionsIn, sourceOf } from './attributes';
import { columnsFor, indexesFor, needsStorage } from './columns';
import { isInternal, known, type Opened, pagesOf } from './models';
import { checkUnused, renameUses } from './uses';

function indexesOn({ attributes, indexes = [] }: Model, name: string): Index[] {
  const plain = indexes.filter((names) => names.includes(name)).map((names) => ({ names }));
  return attributes[name]?.unique ? [...plain, { names: [name], unique: true }] : plain;
}

const dropIndex = (table: string, index: Index): string => `DROP INDEX IF EXISTS "${indexName(table, index)}"`;

const mentions = (name: string) => (text: string) => new RegExp(`['"\`]${name}['"\`]`).test(text);

export async function add({ file, model }: Opened, args: string[]): Promise<string> {
  const { plural } = model;
  const specs = await columnsFor(argumentsAs('add <attribute>...', args), model);
  const unfilled = specs.find(({ attribute }) => attribute.required && attribute.default === undefined);
  if (unfilled) {
    const fix = 'Leave :required out, or add a default, as in "priority:integer:required:default=1".';
    throw new Problem('invalid', `The ${wordsOf(plural)} that exist have no ${unfilled.name}. ${fix}`);
  }
  const names = specs.map(({ name }) => name);
  addMigration(`add_${names[0]}_to_${plural}`, [
    ...specs.map(({ column }) => `ALTER TABLE "${plural}" ADD COLUMN ${column}`),
    ...indexesFor(specs).map((index) => createIndex(plural, index)),
  ]);
  for (const spec of specs) {
    file.append(['attributes'], sourceOf(spec));
    if (spec.indexed) file.append(['indexes'], literal([spec.name]));
  }
  // Pages that leave something out, or that outsiders open, show only what someone has chosen.
  const settable = Object.keys(model.attributes).filter((name) => model.attributes[name]?.type !== 'owner');
  const extended: string[] = [];
  for (const page of pagesOf(file)) {
    const { namespace } = await page.load<Page>();
    const fields = page.items('fields');
    if (!isInternal(namespace) || !settable.every((name) => fields.some(mentions(name)))) continue;
    for (const { name, attribute } of specs) if (attribute.type !== 'owner') page.append(['fields'], literal(name));
    extended.push(page.key);
  }
  if (needsStorage(specs)) addFeature('storage');
  return `Added ${names.join(', ')} to ${model.name}${extended.map((page) => `, and to the page ${page}`).join('')}.`;
}

export function rename({ file, model }: Opened, args: string[]): string {
  const [old, given] = argumentsAs('rename <attribute> <new name>', args);
  const from = known(model, old);
  const [{ plural }, to] = [model, attributeName(given, model.attributes[from]?.type === 'references')];
  if (model.attributes[to]) throw new Problem('taken', `${model.name} has ${quote(to)} already. Choose another name.`);
  const indexes = indexesOn(model, from);
  addMigration(`rename_${from}_to_${to}_in_${plural}`, [
    ...indexes.map((index) => dropIndex(plural, index)),
    `ALTER TABLE "${plural}" RENAME COLUMN "${from}" TO "${to}"`,
    ...indexes.map((index) =>
      createIndex(plural, { ...index, names: index.names.map((name) => (name === from ? to : name)) }),
    ),
  ]);
  file.rename(['attributes', from], to);
  renameUses(from, to);
  return `Renamed ${from} to ${to}, with its values. Plain SQL and code without types still have the old name.`;
}

export function remove({ file, model }: Opened, args: string[]): string {
  const name = known(model, argumentsAs('remove <attribute>', args)[0]);
  const { plural, attributes } = model;
  if (Object.keys(attributes).length === 1)
    throw new Problem('in_use', `${name} is the last attribute of ${model.name}.`);
  if (attributes[name]?.type === 'owner') {
    throw new Problem(
      'in_use',
      `${name} keeps outsiders from each other's ${wordsOf(plural)}. Remove it by hand, if you must.`,
    );
  }
  addMigration(`remove_${name}_from_${plural}`, [
    ...indexesOn(model, name).map((index) => dropIndex(plural, index)),
    `ALTER TABLE "${plural}" DROP COLUMN "${name}"`,
  ]);
  file.delete(['attributes', name]);
  file.drop(['indexes'], mentions(name));
  for (const page of pagesOf(file)) {
    for (const list of ['columns', 'fields', 'opens']) page.drop([list], mentions(name));
    if (page.items('columns').length === 0) page.append(['columns'], literal('created_at'));
  }
  checkUnused(name);
  return `Removed ${name}. Promoting this deletes its values.`;
}

export function index({ file, model }: Opened, args: string[]): string {
  const names = [...new Set(argumentsAs('index <attribute>...', args).map((given) => known(model, given)))];
  const name = indexName(model.plural, { names });
  if (inSchema(name)) throw new Problem('taken', `${model.name} has an index on ${names.join(', ')} already.`);
  addMigration(`index_${name}`, [createIndex(model.plural, { names })]);
  file.append(['indexes'], literal(names));
  return `Indexed ${wordsOf(model.plural)} by ${names.join(', ')}.`;
}

export function options({ file, model }: Opened, args: string[]): string {
  const [given, ...list] = argumentsAs('options <attribute> <option>...', args);
  const [name, chosen] = [known(model, given), optionsIn(list)];
  const { type, default: fallback = chosen[0] } = model.attributes[name] ?? {};
  if (type !== 'choice') throw new Problem('invalid', `${name} is of the type ${type}. Only a choice has options.`);
  if (!chosen.includes(String(fallback)))
    throw new Problem('in_use', `${quote(String(fallback))} is its default. Keep it.`);
  file.set(['attributes', name, 'options'], literal(chosen));
  return `${name} now takes ${chosen.join(', ')}. Records keep the values that they have.`;
}
