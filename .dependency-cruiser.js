/** Each library may use only those before it. */
const LAYERS = ['kernel', 'platform', 'database', 'identity', 'pipeline', 'sandbox', 'egress', 'hosting', 'transport'];

const rule = (name, from, to) => ({ name, severity: 'error', from, to });
const notTests = { pathNot: '\\.spec\\.ts$' };

export default {
  forbidden: [
    rule('no-cycles', {}, { circular: true, viaOnly: { dependencyTypesNot: ['type-only'] } }),
    rule('no-unresolved', {}, { couldNotResolve: true }),
    ...LAYERS.map((layer, index) =>
      rule(
        `${layer}-uses-lower-layers`,
        { path: `^libs/${layer}/`, ...notTests },
        { path: '^(apps|libs|migrations)/', pathNot: `^libs/(${LAYERS.slice(0, index + 1).join('|')})/` },
      ),
    ),
    rule(
      'kernel-has-no-io',
      { path: '^libs/kernel/', ...notTests },
      { path: '^(node:)?(fs|net|http|child_process)|node_modules/(pg|typeorm|@nestjs)/' },
    ),
    rule(
      'families-know-no-transport',
      { path: '^libs/families/', ...notTests },
      { path: '^(apps|libs/transport|libs/testing)/' },
    ),
    rule(
      'only-through-index',
      { path: '^(libs/(?:families/[^/]+|[^/]+)|apps/[^/]+)/' },
      { path: '^libs/', pathNot: ['^$1/', '/src/index\\.ts$'] },
    ),
    rule('console-calls-only-the-api', { path: '^apps/console/' }, { path: '^(apps/server|libs|migrations)/' }),
    rule(
      'no-dev-packages-at-run-time',
      { path: '^(apps/server|libs|migrations)/', pathNot: ['\\.spec\\.ts$', '^libs/testing/'] },
      {
        dependencyTypes: ['npm-dev', 'npm-no-pkg'],
        dependencyTypesNot: ['type-only'],
        pathNot: 'node_modules/@types/',
      },
    ),
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    tsConfig: { fileName: 'tsconfig.json' },
    tsPreCompilationDeps: true,
    enhancedResolveOptions: { exportsFields: ['exports'], conditionNames: ['import', 'node', 'default', 'types'] },
  },
};
