// For work outside Remit: makes the packages that its sandbox provides into ordinary dependencies.
const { toolchain, ...manifest } = await Bun.file('package.json').json();
manifest.dependencies = { ...toolchain, ...manifest.dependencies };
await Bun.write('package.json', `${JSON.stringify(manifest, null, 2)}\n`);
