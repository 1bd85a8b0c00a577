// Makes `remit/client` from the OpenAPI document of every built-in tool that a token can call.
import { mkdtempSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { createClient } from '@hey-api/openapi-ts';
import { declaredTools } from '@remit/pipeline';
import { PACKAGE_ROOT } from '@remit/platform';
import { openApiOf } from '@remit/transport';
import ts from 'typescript';
import { FAMILIES } from '../apps/server/src/app.module.js';

const offers = declaredTools(FAMILIES)
  .filter(({ spec }) => spec.level !== 'none')
  .map((tool) => ({ tool, level: tool.spec.level }));
const [source, outDir] = [mkdtempSync(join(PACKAGE_ROOT, 'dist/client-')), join(PACKAGE_ROOT, 'dist/client')];

try {
  await createClient({
    input: JSON.parse(openApiOf(offers, 'http://localhost:4700').toString()) as Record<string, unknown>,
    output: { path: source, module: { extension: '.js' } },
    // One function for each tool: every read also answers POST.
    parser: { filters: { operations: { exclude: ['/^GET /'] } } },
    logs: { level: 'silent', file: false },
    plugins: [
      '@hey-api/typescript',
      { name: '@hey-api/client-fetch', baseUrl: false },
      // With no client of its own, a token cannot be sent to a server that its caller did not name.
      { name: '@hey-api/sdk', client: false },
    ],
  });
  const entry = join(source, 'remit.ts');
  ts.sys.writeFile(
    entry,
    `export * from './index.js';\nexport { createClient, type Client } from './client/index.js';\n`,
  );
  rmSync(outDir, { recursive: true, force: true });
  const options = { outDir, rootDir: source, declaration: true, strict: true, skipLibCheck: true, types: [] };
  const program = ts.createProgram([entry], { ...options, module: ts.ModuleKind.NodeNext, noEmitOnError: true });
  const faults = program.emit().diagnostics.map(({ messageText }) => ts.flattenDiagnosticMessageText(messageText, ' '));
  if (faults.length > 0) throw new Error(`The client does not compile:\n${faults.join('\n')}`);
} finally {
  rmSync(source, { recursive: true });
}
