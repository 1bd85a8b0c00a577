export * from './outbound.js';
export * from './registry-proxy.js';
export * from './way-out.js';
