export * from './apps.module.js';
