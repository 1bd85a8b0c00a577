export * from './actor.js';
export * from './browser.js';
export * from './eventually.js';
export * from './mailbox.js';
export * from './mcp-client.js';
export * from './programs.js';
export * from './test-server.js';
export * from './test-workspace.js';
