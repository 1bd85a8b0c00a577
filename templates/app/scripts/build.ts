// Writes dist/worker.js, and dist/assets if there is a front end.
import { existsSync } from 'node:fs';

await Bun.build({
  entrypoints: ['src/index.ts'],
  outdir: 'dist',
  naming: 'worker.js',
  conditions: ['workerd', 'worker'],
  external: ['cloudflare:*', 'node:*'],
  minify: { whitespace: true, syntax: true },
});

if (existsSync('web/index.html')) {
  const [{ build }, { default: react }] = await Promise.all([import('vite'), import('@vitejs/plugin-react')]);
  await build({
    configFile: false,
    root: 'web',
    plugins: [react()],
    build: { outDir: '../dist/assets', emptyOutDir: true },
  });
}
