export * from './connections.module.js';
