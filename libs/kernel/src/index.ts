import 'reflect-metadata';

export * from './compatibility.js';
export * from './diff.js';
export * from './fields.js';
export * from './filter.js';
export * from './ids.js';
export * from './input.js';
export * from './json.js';
export * from './limits.js';
export * from './paging.js';
export * from './refusal.js';
export * from './reply.js';
export * from './roles.js';
export * from './schema.js';
export * from './time.js';
export * from './tool.js';
export * from './wording.js';
