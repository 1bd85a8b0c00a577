import { lookup } from 'node:dns';
import type { LookupFunction } from 'node:net';
import type { Agent } from 'undici';
import { isPublicAddress } from './address-rules.js';
import { causeOf, EgressFailure, EgressRefused } from './failure.js';

type Resolver = (
  host: string,
  options: { all: true },
  done: (error: Error | null, found: { address: string; family: number }[]) => void,
) => void;

/** The socket gets the very addresses that were checked, so a name cannot change its answer in between. */
export function publicOnly(resolve: Resolver): LookupFunction {
  return (host, options, done) => {
    resolve(host, { ...options, all: true }, (error, found) => {
      if (error) done(error, []);
      else if (!found.every(({ address }) => isPublicAddress(address))) {
        done(new EgressRefused(host, 'its address is private'), []);
      } else if (options.all) done(null, found);
      else done(null, found[0]?.address ?? '', found[0]?.family);
    });
  };
}

/** Pools of kept-alive connections: to the destinations that the operator lists, and to the open internet. */
export interface Agents {
  readonly listed: Agent;
  readonly public: Agent;
}

export async function openAgents(): Promise<Agents> {
  const { Agent, buildConnector } = await import('undici');
  const agentWith = (options: { lookup?: LookupFunction }): Agent => {
    const connect = buildConnector(options);
    return new Agent({
      connect: (target, done) =>
        connect(target, (error, socket) => {
          if (!error) return done(null, socket);
          const unreached = `${target.hostname} cannot be reached (${causeOf(error)}). Nothing was sent.`;
          done(error instanceof EgressFailure ? error : new EgressFailure('unavailable', unreached), null);
        }),
    });
  };
  return { listed: agentWith({}), public: agentWith({ lookup: publicOnly(lookup) }) };
}
