import type { UpstreamReply } from '@remit/platform';
import type { Kind } from '../description/description.js';
import { objectOf } from '../description/loose.js';
import { contentOf, isThrottled } from './replies.js';

export const RETRIES = 2;

/** From a quarter of a second, doubling, and spread so that many callers do not come back at once. */
export const backOff = (retry: number): number => 250 * 2 ** retry * (1 + Math.random());

function stripeWait({ status, headers }: UpstreamReply, retry: number): number | undefined {
  const advice = headers['stripe-should-retry'];
  const again = advice === undefined ? status === 409 || status >= 500 : advice === 'true';
  return again && status >= 400 ? Math.max(backOff(retry), Number(headers['retry-after']) * 1000 || 0) : undefined;
}

/** A throttled call was not run, so it is safe to repeat once the shop's budget has refilled. */
function shopifyWait(reply: UpstreamReply, retry: number): number | undefined {
  if (reply.status === 429) return Number(reply.headers['retry-after']) * 1000 || backOff(retry);
  if (!reply.body.includes('THROTTLED')) return undefined;
  const { errors, data, extensions } = objectOf(contentOf(reply).body);
  if (!isThrottled(errors) || data) return undefined;
  const { requestedQueryCost, throttleStatus } = objectOf(objectOf(extensions).cost);
  const { currentlyAvailable, restoreRate } = objectOf(throttleStatus);
  const seconds = (Number(requestedQueryCost) - Number(currentlyAvailable)) / Number(restoreRate);
  return seconds > 0 ? Math.ceil(seconds * 1000) : backOff(retry);
}

/** How many milliseconds to wait before sending a request again, if the service's own rules say to. */
export function waitAfter(kind: Kind, reply: UpstreamReply, retry: number): number | undefined {
  if (kind === 'stripe') return stripeWait(reply, retry);
  return kind === 'shopify' ? shopifyWait(reply, retry) : undefined;
}
