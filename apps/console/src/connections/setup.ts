import type { Input, Output } from '../api/client';

export type Connection = Output<'connection_show'>;
export type Kind = Input<'connection_set'>['kind'];
type Auth = Connection['auth'];

export const KINDS: Record<Connection['kind'], string> = {
  openapi: 'REST API',
  graphql: 'GraphQL',
  mcp: 'MCP server',
  stripe: 'Stripe',
  shopify: 'Shopify',
  app: 'App',
};

const OAUTH = ['client_id', 'token_url', 'scopes', 'audience', 'client_auth'] as const;

export const AUTHS: Record<Auth['type'], { label: string; secret?: string; fields: readonly AuthField[] }> = {
  none: { label: 'None', fields: [] },
  api_key: { label: 'API key', secret: 'API key', fields: ['in', 'name', 'prefix'] },
  bearer: { label: 'Bearer token', secret: 'Token', fields: [] },
  basic: { label: 'User and password', secret: 'Password', fields: ['username'] },
  client_credentials: { label: 'OAuth, as one client', secret: 'Client secret', fields: OAUTH },
  per_person: { label: 'OAuth, as each person', secret: 'Client secret', fields: ['authorize_url', ...OAUTH] },
};

/** The ways of signing in that a preset has, the usual one first. */
export const PRESET_AUTHS: Partial<Record<Kind, readonly Auth['type'][]>> = {
  stripe: ['bearer'],
  shopify: ['client_credentials', 'api_key', 'per_person'],
};

export const STRIPE_URL = 'https://api.stripe.com';

export type AuthField = Exclude<keyof Auth, 'type'>;

/** The setup page's fields, as they are typed. */
export interface Setup {
  readonly name: string;
  readonly kind: Kind;
  readonly base_url: string;
  readonly spec_url: string;
  readonly hosts: string[];
  readonly headers: string;
  readonly groups: string[];
  readonly type: Auth['type'];
  readonly auth: Partial<Record<AuthField, string>>;
}

const textOf = (value: unknown): string =>
  [value]
    .flat()
    .filter((each) => typeof each === 'string')
    .join(' ');
const fieldsOf = (value: unknown): Record<string, unknown> => (typeof value === 'object' ? { ...value } : {});
const hostOf = (url: string | undefined): string[] => (URL.canParse(url ?? '') ? [new URL(url ?? '').host] : []);

/** What an agent has suggested in a link, which may hold anything. */
export function suggestionIn(query: URLSearchParams): Record<string, unknown> {
  try {
    return fieldsOf(JSON.parse(query.get('with') ?? '{}'));
  } catch {
    return {};
  }
}

export function withKind(setup: Setup, kind: Kind): Setup {
  const types = PRESET_AUTHS[kind];
  const own = setup.base_url === STRIPE_URL ? '' : setup.base_url;
  const type = !types || types.includes(setup.type) ? setup.type : (types[0] ?? 'none');
  return { ...setup, kind, type, base_url: own || (kind === 'stripe' ? STRIPE_URL : '') };
}

export function setupOf(suggested: Record<string, unknown>, stored: Connection | undefined): Setup {
  const given = { ...stored, ...suggested };
  const { type, ...auth } = fieldsOf(given.auth);
  const implied = [...hostOf(stored?.base_url), ...hostOf(stored?.auth.token_url)];
  const setup: Setup = {
    ...{
      name: textOf(given.name),
      kind: 'openapi',
      base_url: textOf(given.base_url),
      spec_url: textOf(given.spec_url),
    },
    hosts: stored?.hosts.filter((host) => !implied.includes(host)) ?? [],
    headers: Object.entries(stored?.headers ?? {})
      .map((header) => header.join(': '))
      .join('\n'),
    groups: stored?.groups ?? [],
    type: Object.hasOwn(AUTHS, textOf(type)) ? (type as Auth['type']) : 'none',
    auth: Object.fromEntries(Object.entries(auth).map(([name, value]) => [name, textOf(value)])),
  };
  const kind = textOf(stored?.kind ?? given.kind);
  return withKind(setup, Object.hasOwn(KINDS, kind) && kind !== 'app' ? (kind as Kind) : 'openapi');
}

/** Shopify's own addresses and header follow from the shop's. */
export function authFieldsOf({ kind, type }: Setup): readonly AuthField[] {
  return AUTHS[type].fields.filter((field) => kind !== 'shopify' || field === 'client_id' || field === 'scopes');
}

/** The parameters of `connection_set`, but for the file and the secret, and the hosts that the secret is sealed for. */
export function paramsOf(setup: Setup): { params: Input<'connection_set'> & { auth: Auth }; hosts: string[] } {
  const { name, kind, type, groups } = setup;
  const filled = authFieldsOf(setup).flatMap((field): [string, string | string[]][] => {
    const text = setup.auth[field]?.trim();
    return text ? [[field, field === 'scopes' ? text.split(/[\s,]+/) : text]] : [];
  });
  const auth: Auth = { type, ...Object.fromEntries(filled) };
  const base_url = setup.base_url.trim().replace(/^(?!$|\w+:\/\/)/, 'https://');
  const hosts =
    hostOf(base_url)[0] === 'api.stripe.com' && setup.hosts.length === 0 ? ['files.stripe.com'] : setup.hosts;
  const lines = setup.headers.split('\n').filter((line) => line.trim());
  const headers = Object.fromEntries(
    lines.map((line) => {
      const [header = '', ...value] = line.split(':');
      return [header.trim(), value.join(':').trim()];
    }),
  );
  return {
    params: { name, kind, base_url, hosts, headers, groups, auth, spec_url: setup.spec_url.trim() || undefined },
    hosts: [...new Set([...hostOf(base_url), ...hostOf(auth.token_url), ...hosts])],
  };
}

/** A file in base64, compressed so that the largest description fits into one call. */
export async function packed(file: File): Promise<string> {
  const blob = await new Response(file.stream().pipeThrough(new CompressionStream('gzip'))).blob();
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onload = () => resolve((reader.result as string).replace(/^[^,]*,/, ''));
    reader.readAsDataURL(blob);
  });
}
