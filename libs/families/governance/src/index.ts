export * from './governance.module.js';
export * from './history/index.js';
