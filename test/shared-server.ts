import { afterAll, beforeAll, beforeEach } from '@jest/globals';
import { TestServer, TestWorkspace } from '@remit/testing';

/** One server for the file, and a fresh workspace for each test. Read the fields inside a test. */
export function sharedServer(env = {}) {
  const it = {};
  beforeAll(async () => {
    it.server = await TestServer.start({ env });
  });
  beforeEach(async () => {
    it.workspace = await TestWorkspace.create(it.server);
    it.owner = it.workspace.owner;
    it.agent = it.owner.agent;
  });
  afterAll(() => it.server.stop());
  return it;
}
