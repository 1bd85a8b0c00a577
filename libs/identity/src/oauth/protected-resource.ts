import { EFFECTS, type Effect } from '@remit/kernel';
import type { Config } from '@remit/platform';
import type { Request } from 'express';

export const RESOURCE_METADATA = '/.well-known/oauth-protected-resource';

/** The addresses by which clients name this server. MCP and REST are one pipeline, and so one audience. */
export const RESOURCE_PATHS = ['', '/mcp', '/api/v1'];

export const audienceOf = ({ publicUrl }: Config): string => `${publicUrl}/mcp`;

/** Our audience, if this is a name for it. Clients add slashes and keep the query of the URL that they were given. */
export function canonicalResource(resource: string, config: Config): string {
  const url = URL.canParse(resource) ? new URL(resource) : undefined;
  const ours = url && config.origins.has(url.origin) && RESOURCE_PATHS.includes(url.pathname.replace(/\/+$/, ''));
  return ours ? audienceOf(config) : resource;
}

/** The origin that a client used, if it is one of ours. It compares the metadata's `resource` with that. */
export function originOf({ headers }: Request, { origins, publicUrl }: Config): string {
  return [...origins].find((origin) => new URL(origin).host === headers.host) ?? publicUrl;
}

/** The scopes are the effects. Any other is ignored, and a request for none is a request for all. */
export function effectsIn(scope: unknown): readonly Effect[] {
  const named = EFFECTS.filter((effect) => typeof scope === 'string' && scope.split(' ').includes(effect));
  return effectsUpTo(named.at(-1) ?? 'execute');
}

export const effectsUpTo = (effect: Effect): readonly Effect[] => EFFECTS.slice(0, EFFECTS.indexOf(effect) + 1);
