import ipaddr from 'ipaddr.js';

/** The destinations that the operator has listed, each as `host:port`. */
export type AllowList = ReadonlySet<string>;

const GLOBAL_UNICAST = ipaddr.parseCIDR('2000::/3');

/** Whether an IP address belongs to the open internet. One that embeds an IPv4 address does not. */
export function isPublicAddress(text: string): boolean {
  if (!ipaddr.isValid(text)) return false;
  const address = ipaddr.parse(text);
  return address.range() === 'unicast' && (address.kind() === 'ipv4' || address.match(GLOBAL_UNICAST));
}

const destinationOf = ({ hostname, port, protocol }: URL): string =>
  `${hostname}:${port || (protocol === 'http:' ? 80 : 443)}`;

/** Reads comma-separated `host:port` pairs. Returns nothing if an entry is something else. */
export function readAllowList(text: string): AllowList | undefined {
  const entries = text.split(/[\s,]+/).filter(Boolean);
  if (!entries.every((entry) => /^[^/?#@*]+:\d+$/.test(entry) && URL.canParse(`https://${entry}`))) return undefined;
  return new Set(entries.map((entry) => destinationOf(new URL(`https://${entry}`))));
}

export const isListed = (url: URL, allowed: AllowList): boolean => allowed.has(destinationOf(url));

/** Why a URL may not be fetched, as far as the URL itself tells. The addresses of a name are checked on connecting. */
export function objectionTo(url: URL, allowed: AllowList): string | undefined {
  if (url.protocol !== 'https:' && url.protocol !== 'http:') return 'it is not a web address';
  if (isListed(url, allowed)) return undefined;
  if (url.protocol === 'http:') return 'it does not use https';
  const host = url.hostname.replace(/^\[|\]$/g, '');
  return ipaddr.isValid(host) && !isPublicAddress(host) ? 'its address is private' : undefined;
}
