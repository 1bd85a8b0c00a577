export * from './governance.module.js';
export * from './history/index.js';
export * from './trail/archiver.js';
export * from './trail/verify-trail.js';
