import { quote, Refusal } from '@remit/kernel';
import { isOAuth, type Auth } from '../auth/auth.shapes.js';
import { SHOPIFY_HEADER } from '../auth/credentials.js';
import { HEADER_NAME, SECRET_NAME } from '../description/openapi/parameters.js';
import type { Settings } from './connection.js';

const STRIPE = {
  base_url: 'https://api.stripe.com',
  hosts: ['files.stripe.com'],
  spec_url:
    'https://raw.githubusercontent.com/stripe/openapi/63a674638635c68de26b9f3add13e58198f4df44/openapi/spec3.yaml',
  spec_sha256: 'eed9ac08a03a5374caa994362bfa080ae87ee75f0a3dc76f9d48b19c705b50bb',
};
const SHOPIFY_VERSION = '2026-07';

/** The fields that each way of signing in has, and with `!` those that it needs. */
const AUTH_FIELDS: Record<Auth['type'], readonly string[]> = {
  none: [],
  bearer: [],
  api_key: ['in', 'name!', 'prefix'],
  basic: ['username'],
  client_credentials: ['client_id!', 'token_url!', 'scopes', 'audience', 'client_auth'],
  per_person: ['client_id!', 'token_url!', 'authorize_url!', 'scopes', 'audience', 'client_auth'],
};

const invalid = (message: string): Refusal => new Refusal('invalid', message);

export function urlIn(field: string, text: string): URL {
  const url = URL.parse(text.trim());
  if (url?.username || url?.password) throw invalid(`${field} holds a user or a password. Give those under auth.`);
  if (url && /^https?:$/.test(url.protocol) && !/[{}]/.test(text)) return url;
  throw invalid(`${field} must be a whole address, such as https://api.example.com; got ${quote(text)}.`);
}

function checkAuth(auth: Auth): void {
  const fields = AUTH_FIELDS[auth.type];
  const stranger = Object.keys(auth).find(
    (name) => name !== 'type' && !fields.includes(name) && !fields.includes(`${name}!`),
  );
  if (stranger !== undefined) throw invalid(`auth.${stranger} means nothing to the type ${auth.type}. Leave it out.`);
  const missing = fields.find((name) => name.endsWith('!') && !Reflect.get(auth, name.slice(0, -1)));
  if (missing !== undefined) throw invalid(`The type ${auth.type} needs auth.${missing.slice(0, -1)}.`);
  if (auth.name !== undefined && auth.in !== 'query' && !HEADER_NAME.test(auth.name))
    throw invalid("auth.name is no header's name.");
  for (const field of ['token_url', 'authorize_url'] as const)
    if (auth[field] !== undefined) urlIn(`auth.${field}`, auth[field]);
}

function checkedHeaders(headers: Settings['headers']): Settings['headers'] {
  for (const [name, value] of Object.entries(headers)) {
    if (!HEADER_NAME.test(name) || !/^[ -~]*$/.test(value)) throw invalid(`The header ${quote(name)} cannot be sent.`);
    if (SECRET_NAME.test(name)) {
      throw new Refusal('not_sealed', `Agents can read headers, and ${name} would hold a secret. Give it under auth.`);
    }
  }
  return Object.fromEntries(Object.entries(headers).map(([name, value]) => [name.toLowerCase(), value]));
}

function forShopify(settings: Settings): Settings {
  const { origin, pathname } = urlIn('base_url', settings.base_url);
  const { auth } = settings;
  const usual: Partial<Auth> = {
    ...(auth.type === 'api_key' && { name: SHOPIFY_HEADER }),
    ...(isOAuth(auth) && { token_url: `${origin}/admin/oauth/access_token`, client_auth: 'body' }),
    ...(auth.type === 'per_person' && { authorize_url: `${origin}/admin/oauth/authorize` }),
  };
  const version = /\/api\/([^/]+)/.exec(pathname)?.[1] ?? SHOPIFY_VERSION;
  return { ...settings, base_url: `${origin}/admin/api/${version}/graphql.json`, auth: { ...usual, ...auth } };
}

function forStripe(settings: Settings, uploaded: boolean): Settings {
  const base_url = settings.base_url || STRIPE.base_url;
  const real = URL.parse(base_url)?.origin === STRIPE.base_url;
  const { spec_url, spec_sha256 } = STRIPE;
  const pinned = !uploaded && (settings.spec_url ?? spec_url) === spec_url;
  const hosts = real && settings.hosts.length === 0 ? STRIPE.hosts : settings.hosts;
  return { ...settings, base_url, hosts, ...(pinned && { spec_url, spec_sha256 }) };
}

/**
 * Settings as they are kept: checked, and with what a preset knows filled in. The address stays empty if it is to
 * come from the description.
 */
export function settled(given: Settings, uploaded: boolean): Settings {
  const { kind } = given;
  if (given.base_url === '' && kind !== 'stripe' && (kind !== 'openapi' || given.auth.type !== 'none')) {
    throw invalid('base_url is required: it says where requests, and with them any secret, may go.');
  }
  const settings = kind === 'stripe' ? forStripe(given, uploaded) : kind === 'shopify' ? forShopify(given) : given;
  checkAuth(settings.auth);
  const base = settings.base_url === '' ? undefined : urlIn('base_url', settings.base_url);
  if (base?.search && (kind === 'openapi' || kind === 'stripe'))
    throw invalid('base_url takes no query. Give a key under auth.');
  const odd = settings.hosts.find((host) => URL.parse(`https://${host}`)?.host !== host);
  if (odd !== undefined)
    throw invalid(`hosts takes hosts in small letters, such as upload.example.com; got ${quote(odd)}.`);
  // An address without a path keeps the description's, unless it ends in `/.`.
  const path = base?.pathname === '/' ? (/\/\.$/.exec(settings.base_url)?.[0] ?? '') : (base?.pathname ?? '');
  return {
    ...settings,
    base_url: base ? base.origin + path + base.search : '',
    spec_url: settings.spec_url === undefined ? undefined : urlIn('spec_url', settings.spec_url).href,
    headers: checkedHeaders(settings.headers),
  };
}
