import { execFileSync, spawn } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { PACKAGE_ROOT } from '@remit/platform';
import { eventually, type TestWorkspace } from '@remit/testing';
import { Imported } from './imported.js';

const PRISM = '@stoplight/prism-cli@5.14.2';

/** It is large and only this check needs it, so it is not among the project's packages. */
function installed(): string {
  const folder = join(PACKAGE_ROOT, 'dist/prism');
  const program = join(folder, 'node_modules/@stoplight/prism-cli/dist/index.js');
  const options = ['--prefix', folder, '--ignore-scripts', '--no-audit', '--no-fund', '--loglevel=error'];
  if (!existsSync(program)) execFileSync('npm', ['install', ...options, PRISM], { stdio: 'inherit' });
  return program;
}

/** Calls every operation of a description on Prism's mock of it, which refuses a request that breaks the description. */
export async function checkWithPrism(workspace: TestWorkspace, path: string, port: number): Promise<string[]> {
  const prism = spawn(process.execPath, [installed(), 'mock', '--host', '127.0.0.1', '--port', String(port), path]);
  let log = '';
  for (const stream of [prism.stdout, prism.stderr]) stream.on('data', (chunk) => (log += String(chunk)));
  try {
    await eventually(() => log.includes('Prism is listening'), 120_000);
    // Prism serves the paths at its root, whatever the description's server.
    const imported = await Imported.from(workspace, path, 'openapi', `http://127.0.0.1:${port}/.`, 'prism');
    const faults = await imported.callAll();
    await eventually(
      () =>
        log.split(/The request (?:passed|did not pass) the validation/).length > imported.tools.length - faults.length,
    );
    return [
      ...faults,
      ...log.split('\n').filter((line) => /did not pass the validation|Violation: request/.test(line)),
    ];
  } finally {
    prism.kill();
  }
}
