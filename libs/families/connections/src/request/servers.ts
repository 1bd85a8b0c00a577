import { Refusal } from '@remit/kernel';
import type { Connection } from '../connection/connection.js';

export type Target = Pick<Connection, 'name' | 'settings'> & {
  readonly facts: Pick<Connection['facts'], 'server' | 'version'>;
};

/** A server's address in its two parts. The first is empty if it is relative. Either may hold a `{variable}`. */
function split(server = ''): { origin: string; path: string } {
  const [, origin = '', path = ''] = /^((?:[^/?#]*:)?\/\/[^/?#]*|\{[^{}]*\})?([^?#]*)/.exec(server) ?? [];
  return { origin: origin.toLowerCase(), path: path.replace(/^\.?\/?/, '/').replace(/\/+$/, '') };
}

/**
 * Where an operation's path is added on. The connection's own address stands in for the description's server, whose
 * path it keeps unless it has one itself.
 * @param own The operation's own server, if it has one.
 */
export function rootOf({ name, settings, facts }: Target, own?: string): string {
  const [base, described] = [split(settings.base_url), split(facts.server)];
  if (own === undefined) return base.origin + (base.path || described.path).replace(/^\/\.$/, '');
  const { origin, path } = split(own);
  const host = URL.parse(origin)?.host;
  if (host === undefined || origin === described.origin) return base.origin + path;
  if (settings.hosts.includes(host)) return origin + path;
  // An address that is not the description's is a proxy or a mock, which stands in for all of its servers.
  if (base.origin !== described.origin) return base.origin + path;
  throw new Refusal(
    'host_refused',
    `This operation goes to ${host}. An admin can add that host on the setup page of ${name}.`,
  );
}
