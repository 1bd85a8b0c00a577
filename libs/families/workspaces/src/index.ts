export * from './grant/expiry.js';
export * from './member/members.js';
export * from './workspace/workspace-parts.js';
export * from './workspace/workspaces.js';
export * from './workspaces.module.js';
