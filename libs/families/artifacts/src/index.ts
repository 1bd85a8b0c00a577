export { Artifact } from './artifact/artifact.entity.js';
export { Artifacts } from './artifact/artifacts.js';
export * from './artifacts.module.js';
