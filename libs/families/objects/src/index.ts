export * from './objects.module.js';
