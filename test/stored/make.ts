// `npm run store-instance`. It runs under jest, so that it can use what the tests use.
import { execFileSync } from 'node:child_process';
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, it } from '@jest/globals';
import { postgresProgram } from '@remit/database';
import { isRoot, provide, VERSION } from '@remit/platform';
import { Actor, TestServer, TestWorkspace } from '@remit/testing';
import { enter, visit } from '../apps.js';
import { fill } from './contents.js';
import { CLERK, INSTANCES, portless, remit } from './instance.js';

/** No PostgreSQL reads the dump of a later one, so this is the oldest that Remit takes. */
const MAJOR = 15;

it(`stores an instance of ${VERSION}`, async () => {
  // Any user can restore what root has backed up, and root only its own.
  if (!isRoot()) throw new Error('Run this as root.');
  const PATH = `${dirname(provide(postgresProgram(MAJOR)).path)}:${process.env.PATH}`;
  const server = await TestServer.start({ env: { PATH } });
  const [folder, backup] = [join(INSTANCES, VERSION), `${server.dataDir}-backup`];
  try {
    const workspace = await TestWorkspace.create(server);
    const { slug, owner } = workspace;
    const { reads, pages, ...handles } = await fill(workspace);
    const tokens = {};
    for (const [as, email] of Object.entries({ owner: owner.email, clerk: CLERK }))
      tokens[as] = (await server.remit('token', 'create', slug, email, '--days', '9999')).token;
    for (const read of reads)
      read.answer = await Actor.withToken(server.origin, tokens[read.as]).ok(read.tool, read.params);
    const served = await Array.fromAsync(pages, async (url) => {
      const { status, text } = await visit(url, { headers: await enter(url, owner) });
      expect(status).toBe(200);
      return { url, text };
    });
    const { jsonl, public_key } = await owner.agent.ok('audit_export', { max_characters: 4_000_000 });
    const trail = { public_key, checkpoint: jsonl.trimEnd().split('\n').at(-1) };
    await server.halt();
    await remit(server, 'backup', backup);

    rmSync(folder, { recursive: true, force: true });
    mkdirSync(folder, { recursive: true });
    // Sandboxes and the seed's build are made again when they are needed.
    const leftOut = ['clean', 'scratch', 'seed/site'].map((name) => `--exclude=${name}`);
    execFileSync('tar', [
      '-C',
      backup,
      '--format=posix',
      '--numeric-owner',
      ...leftOut,
      '-czf',
      join(folder, 'backup.tgz'),
      '.',
    ]);
    const expected = portless(server, { slug, owner: owner.email, tokens, trail, ...handles, served, reads });
    writeFileSync(join(folder, 'expected.json'), `${JSON.stringify(expected, null, 1)}\n`);
  } finally {
    await server.stop();
    rmSync(backup, { recursive: true, force: true });
  }
}, 300_000);
