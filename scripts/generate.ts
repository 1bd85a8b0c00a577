// Writes what follows from the tools' declarations. With --check it only reports what is out of date.
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { parseArgs } from 'node:util';
import { declaredTools } from '@remit/pipeline';
import { PACKAGE_ROOT } from '@remit/platform';
import { format, resolveConfig } from 'prettier';
import { FAMILIES } from '../apps/server/src/app.module.js';
import { consoleTypes } from './generate/console-types.js';
import { breakingChanges, contractOf, type Contract } from './generate/contracts.js';
import { referencePages } from './generate/reference.js';

const CONTRACTS = 'test/contracts';
const REFERENCE = 'docs/reference';

const { check, unreleased } = parseArgs({
  options: { check: { type: 'boolean' }, unreleased: { type: 'boolean' } },
}).values;
const tools = declaredTools(FAMILIES).sort((a, b) => (a.name < b.name ? -1 : 1));
const inRoot = (path: string): string => join(PACKAGE_ROOT, path);
const filesIn = (folder: string): string[] =>
  existsSync(inRoot(folder)) ? readdirSync(inRoot(folder)).map((name) => `${folder}/${name}`) : [];

const broken = filesIn(CONTRACTS).flatMap((file) => {
  const old = JSON.parse(readFileSync(inRoot(file), 'utf8')) as Contract;
  const tool = tools.find(({ name }) => name === old.name);
  return tool ? breakingChanges(old, contractOf(tool)) : [`${old.name} is removed`];
});
if (broken.length > 0 && !unreleased) {
  console.error(`These changes would break callers:\n  ${broken.join('\n  ')}`);
  console.error('Add a <name>_v2 tool instead, or pass --unreleased if no release has the old contract.');
  process.exit(1);
}

const wanted = new Map<string, string>([
  ...tools.map((tool): [string, string] => [`${CONTRACTS}/${tool.name}.json`, JSON.stringify(contractOf(tool))]),
  ...referencePages(tools).map(([name, text]): [string, string] => [`${REFERENCE}/${name}.md`, text]),
  ['apps/console/src/api/tools.generated.ts', await consoleTypes(tools)],
]);

const outdated: string[] = [];
for (const [file, source] of wanted) {
  const filepath = inRoot(file);
  const text = await format(source, { ...(await resolveConfig(filepath)), filepath });
  if (existsSync(filepath) && readFileSync(filepath, 'utf8') === text) continue;
  outdated.push(file);
  if (check) continue;
  mkdirSync(dirname(filepath), { recursive: true });
  writeFileSync(filepath, text);
}
for (const file of [CONTRACTS, REFERENCE].flatMap(filesIn).filter((found) => !wanted.has(found))) {
  outdated.push(file);
  if (!check) rmSync(inRoot(file));
}

if (check && outdated.length > 0) {
  console.error(`Out of date; run npm run generate:\n  ${outdated.join('\n  ')}`);
  process.exit(1);
}
console.log(`${wanted.size} generated files are current.`);
