import { posix } from 'node:path';
import { unescape } from 'node:querystring';

export const webhookUrl = (appUrl: string, service: string): string => `${appUrl}/webhooks/${service}`;

/** What follows /webhooks/ in a path, however that is spelt for an app's router. */
export function webhookServiceIn(path: string): string | undefined {
  const plain = unescape(path.split('?', 1)[0] ?? '').replaceAll('\\', '/');
  return /^\/webhooks\/(.+?)\/?$/is.exec(posix.normalize(plain))?.[1];
}
