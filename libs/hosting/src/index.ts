export * from './addresses.js';
export * from './bundle.js';
export { snapshotLiveDatabases } from './database-files.js';
export * from './front-door.js';
export * from './history.js';
export * from './proxy.js';
export * from './site.js';
export * from './site-log.js';
export * from './worker.js';
