import { readFileSync } from 'node:fs';

const { paths } = JSON.parse(readFileSync(new URL('tsconfig.json', import.meta.url), 'utf8')).compilerOptions;

export default {
  roots: ['apps/server', 'libs', 'scripts', 'test'],
  testRegex: '\\.spec\\.ts$',
  // Those take minutes: see `npm run test:install` and `test:deployment`.
  testPathIgnorePatterns: ['<rootDir>/test/(install|deployment)/'],
  extensionsToTreatAsEsm: ['.ts'],
  moduleNameMapper: {
    ...Object.fromEntries(Object.entries(paths).map(([alias, [file]]) => [`^${alias}$`, `<rootDir>/${file}`])),
    '^(\\.{1,2}/.*)\\.js$': '$1',
  },
  transform: {
    '\\.ts$': [
      '@swc/jest',
      {
        jsc: {
          target: 'esnext',
          parser: { syntax: 'typescript', decorators: true },
          transform: { legacyDecorator: true, decoratorMetadata: true, useDefineForClassFields: false },
        },
      },
    ],
  },
  // Each file starts a server and a database of its own, and spends much of its time waiting for them.
  maxWorkers: 2,
  testSequencer: '<rootDir>/test/sequencer.js',
  workerIdleMemoryLimit: '1GB',
  testTimeout: 300_000,
};
