// bun run remove pages|storage
import type { Model } from '../lib/models/model';
import type { Namespace } from '../lib/namespace';
import { generate } from './kit/command';
import { FEATURE_NAMES, type Feature, removeFeature } from './kit/features';
import { oneOf, Problem } from './kit/problem';
import { Thing } from './kit/things';

async function usersOf(feature: Feature): Promise<Thing[]> {
  const users = feature === 'pages' ? Thing.all('page') : [];
  for (const thing of Thing.all(feature === 'pages' ? 'namespace' : 'model')) {
    const { signIn = [], attributes = {} } = await thing.load<Partial<Namespace & Model>>();
    const hasPages = signIn.some(({ name }) => name === 'password' || name === 'token');
    if (hasPages || Object.values(attributes).some(({ type }) => type === 'file')) users.push(thing);
  }
  return users;
}

await generate(async ([given]) => {
  const feature = oneOf('The part', given, FEATURE_NAMES);
  const users = (await usersOf(feature)).map(({ path }) => path);
  if (users.length > 0) throw new Problem('in_use', `These need ${feature}: ${users.join(', ')}. Change them first.`);
  return removeFeature(feature) ? `Removed the code of ${feature}. No data is deleted.` : `The app has no ${feature}.`;
});
