export * from './solutions.module.js';
