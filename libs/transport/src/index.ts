export * from './http/configure.js';
export * from './mcp/stdio.js';
export * from './mcp/surface.js';
export * from './openapi/openapi.js';
export * from './streams.js';
export * from './transport.module.js';
export * from './http/http-adapter.js';
