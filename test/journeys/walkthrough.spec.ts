import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, it } from '@jest/globals';
import { launchBrowser, PRODUCT, signedInPage, TestServer } from '@remit/testing';

async function approveAt(link) {
  await using browser = await launchBrowser();
  const { page, errors } = await signedInPage(browser, link);
  await page.getByRole('link', { name: /^Proposals/ }).click();
  await page.locator('a[href^="/proposals/"]').click();
  await page.getByRole('button', { name: 'Approve', exact: true }).click();
  await page.getByText('Approved', { exact: true }).first().waitFor();
  expect(errors).toEqual([]);
}

it('docs/walkthrough.md works as it is written', async () => {
  const blocks = [...readFileSync('docs/walkthrough.md', 'utf8').matchAll(/^```(sh|json)\n(.*?)\n```$/gms)];
  expect(blocks.filter(([, kind]) => kind === 'json')).toHaveLength(5);
  const server = await TestServer.start({ product: true });
  // Each block is a shell of its own, which takes over the variables and functions of the one before.
  const state = join(server.dataDir, 'shell');
  const before = `set -ae; remit() { node ${PRODUCT} "$@"; }; touch ${state}; . ${state}`;
  const after = `{ export -p; declare -f; } > ${state}`;
  try {
    let printed;
    for (const [, kind, text] of blocks) {
      if (kind === 'json') {
        expect(JSON.parse(printed.slice(printed.lastIndexOf('{"status":"done"')))).toMatchObject(JSON.parse(text));
        continue;
      }
      const script = [before, text, after].join('\n');
      ({ stdout: printed } = await promisify(execFile)('bash', ['-c', script], { env: server.env }));
      expect(printed).not.toContain('"error"');
      if (text.startsWith('remit sign-in-link')) await approveAt(printed.trim());
    }
  } finally {
    await server.stop();
  }
}, 300_000);
