import { existsSync } from 'node:fs';
import { read, remove, write } from './files';
import { addPart, removePart } from './things';

/** What `bun run add` copies from scripts/parts. The first file exports the part. */
const FEATURES = {
  pages: { list: 'features', part: 'layout', files: ['src/layout.tsx', 'src/styles.ts'] },
  storage: { list: 'operations', part: 'fileOperations', files: ['src/storage.ts', 'test/storage.test.ts'] },
} as const;

export type Feature = keyof typeof FEATURES;
export const FEATURE_NAMES = Object.keys(FEATURES) as Feature[];

/** Returns false if the app has it already. */
export function addFeature(feature: Feature): boolean {
  const { list, part, files } = FEATURES[feature];
  if (existsSync(files[0])) return false;
  for (const path of files) if (!existsSync(path)) write(path, read(`scripts/parts/${feature}/${path}`));
  addPart(list, part, files[0]);
  return true;
}

/** Returns false if the app does not have it. */
export function removeFeature(feature: Feature): boolean {
  const { list, part, files } = FEATURES[feature];
  if (!existsSync(files[0])) return false;
  for (const path of files) remove(path);
  removePart(list, part);
  return true;
}
