// For work outside Remit: makes the packages that its sandbox provides into ordinary dependencies.
import { readFileSync, writeFileSync } from 'node:fs';

const { toolchain, ...manifest } = JSON.parse(readFileSync('package.json', 'utf8'));
manifest.dependencies = { ...toolchain, ...manifest.dependencies };
writeFileSync('package.json', `${JSON.stringify(manifest, null, 2)}\n`);
