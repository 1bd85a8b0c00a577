// bun run add pages|storage
import { generate } from './kit/command';
import { addFeature, FEATURE_NAMES } from './kit/features';
import { oneOf } from './kit/problem';

const ADDED = {
  pages: 'Added src/layout.tsx and src/styles.ts, which every page uses.',
  storage: 'Added upload_file, list_files, download_file and delete_file. An attribute of the type file holds a key.',
};

await generate(([given]) => {
  const feature = oneOf('The part', given, FEATURE_NAMES);
  return addFeature(feature) ? ADDED[feature] : `The app has ${feature} already.`;
});
