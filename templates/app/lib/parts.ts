import type { Hono } from 'hono';
import type { Env } from '../src/env';
import type { Namespace } from './namespace';
import type { Operation } from './operation';
import type { Schedule } from './schedule';

export interface Part {
  mount(app: Hono<Env>, parts: Parts): void;
  /** What it adds to /openapi.json. */
  readonly operations?: readonly Operation[];
}

export interface Parts {
  readonly features: readonly Part[];
  readonly namespaces: readonly Namespace[];
  readonly operations: readonly Part[];
  readonly pages: readonly Part[];
  readonly webhooks: readonly Part[];
  readonly schedules: readonly Schedule[];
}

export const routed = ({ features, namespaces, operations, pages, webhooks }: Parts): Part[] =>
  [features, namespaces, operations, pages, webhooks].flat();

export function mount(app: Hono<Env>, parts: Parts): void {
  for (const part of routed(parts)) part.mount(app, parts);
}
