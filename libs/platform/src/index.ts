export * from './batcher.js';
export * from './config.js';
export * from './keyring.js';
export * from './package.js';
export * from './platform.module.js';
export * from './programs/program.js';
export * from './programs/provide.js';
export * from './setup-error.js';
