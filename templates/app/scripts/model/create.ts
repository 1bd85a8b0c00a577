import { kebabCase } from 'change-case';
import pluralize from 'pluralize';
import type { Namespace } from '../../lib/namespace';
import { withOptions } from '../kit/command';
import { addFeature } from '../kit/features';
import { addMigration, createTable, inSchema } from '../kit/migrations';
import { snakeName } from '../kit/names';
import { argumentsAs, Problem, quote } from '../kit/problem';
import { checkFree } from '../kit/routes';
import { Thing } from '../kit/things';
import { modelSource, modelTest } from '../templates/model';
import { createIndex } from './attributes';
import { columnsFor, indexesFor, needsStorage } from './columns';
import { exposure } from './models';

export async function create(args: string[]): Promise<string> {
  const [given, options] = withOptions(args, 'namespace');
  const [word, ...texts] = argumentsAs('<name> <attribute>...', given);
  const typed = snakeName('a model', word, 'ticket');
  const name = typed.endsWith('s') ? pluralize.singular(typed) : typed;
  const [file, plural] = [Thing.fresh('model', name), pluralize(name)];
  // The storage part has the operations list_files and delete_file.
  if (inSchema(plural) || /^(sqlite_|d1_|files$)/.test(plural)) {
    throw new Problem('taken', `The table name ${quote(plural)} is in use. Choose another name for the model.`);
  }
  const specs = await columnsFor(texts, { name, plural, attributes: {} });
  const area = Thing.named('namespace', options.namespace ?? 'api');
  const namespace = await area.load<Namespace>();
  // Elsewhere the plain path is left for the model's pages.
  const path = `${area.key === 'api' ? '' : '/api'}/${kebabCase(plural)}`;
  await checkFree(namespace.path, path, 'Choose another name for the model.');

  const columns = specs.map(({ column }) => column);
  addMigration(`create_${plural}`, [
    createTable(plural, [
      '"id" INTEGER PRIMARY KEY AUTOINCREMENT',
      ...columns,
      ...['created_at', 'updated_at'].map(timeColumn),
    ]),
    ...indexesFor(specs).map((index) => createIndex(plural, index)),
  ]);
  const operations = file.name.replace(/Model$/, 'Operations');
  const made = { file, plural, operations };
  file.create('operations', modelSource({ ...made, specs, area, path }), modelTest(made), operations);
  if (needsStorage(specs)) addFeature('storage');
  const attributes = Object.fromEntries(specs.map((spec) => [spec.name, spec.attribute]));
  return (
    `Created ${name}, with list_${plural}, get_${name}, create_${name}, update_${name} and delete_${name} ` +
    `at ${namespace.path}${path}. ${exposure({ plural, attributes }, namespace)}`
  );
}

/** The default is for rows that plain SQL inserts. */
const timeColumn = (name: string): string => `"${name}" TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%fZ'))`;
