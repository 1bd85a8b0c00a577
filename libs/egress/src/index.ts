export * from './egress.module.js';
export * from './registry-proxy.js';
export * from './sealed-secret.js';
export * from './secrets.js';
export * from './way-out.js';
