export * from './http/configure.js';
export * from './mcp/tool-entries.js';
export * from './openapi/openapi.js';
export * from './streams.js';
export * from './transport.module.js';
