// `npm run test:corpus -- <folder>`: imports each real description that the folder's MANIFEST.tsv lists, calls every
// operation with its example, and checks what arrives. Every request goes to a server on loopback.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { freePort, TestServer, TestWorkspace } from '@remit/testing';
import { parse } from 'csv-parse/sync';
import { Recorder } from '../recorder.js';
import { Imported } from './imported.js';
import { checkGraphql, checkOpenApi } from './judges.js';
import { checkWithPrism } from './prism.js';
import { checkAgainstStripe } from './stripe.js';

/** The JSON APIs whose requests Prism judges too. */
const FOR_PRISM = /^(apideck|resend)/;

const [folder, only = ''] = process.argv.slice(2);
if (folder === undefined) throw new Error('Name the folder of descriptions.');
const manifest = parse<{ file: string; format: string; operations: string }>(
  readFileSync(join(folder, 'MANIFEST.tsv')),
  {
    ...{ delimiter: '\t', columns: true, quote: false },
  },
);

const [recorder, prismPort] = [await Recorder.start(), await freePort()];
const server = await TestServer.start({ env: { REMIT_EGRESS_ALLOW: `${recorder.host},127.0.0.1:${prismPort}` } });
let faults = 0;
function report(title: string, found: readonly string[]): void {
  faults += found.length;
  console.log(`${found.length > 0 ? 'FAIL' : 'ok  '} ${title}`);
  for (const fault of found.slice(0, 20)) console.log(`       ${fault.slice(0, 600)}`);
}

try {
  for (const { file, format, operations } of manifest.filter((row) => row.file.includes(only))) {
    const path = join(folder, file);
    const kind = /^(stripe|shopify)/.exec(file)?.[0] ?? (format.startsWith('graphql') ? 'graphql' : 'openapi');
    const workspace = await TestWorkspace.create(server);
    const imported = await Imported.from(workspace, path, kind, recorder.origin);
    assert.equal(imported.tools.length, Number(operations), `${file} has another number of operations.`);
    recorder.reset();
    const judge = format.startsWith('graphql') ? checkGraphql : checkOpenApi;
    report(`${file}: ${operations} operations, a valid request for each`, await judge(imported, recorder));
    if (kind === 'stripe') report("  as Stripe's own package sends them", await checkAgainstStripe(imported, recorder));
    if (FOR_PRISM.test(file)) report('  accepted by Prism', await checkWithPrism(workspace, path, prismPort));
  }
} finally {
  await server.stop();
}
process.exit(faults > 0 ? 1 : 0);
