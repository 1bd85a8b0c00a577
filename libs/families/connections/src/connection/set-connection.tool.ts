import { isDeepStrictEqual } from 'node:util';
import { Secrets } from '@remit/egress';
import { GroupDirectory } from '@remit/identity';
import { Doc, IsListOf, IsMap, IsShape, Refine, Refusal, Tool } from '@remit/kernel';
import type { Call, Handler } from '@remit/pipeline';
import { Egress } from '@remit/platform';
import { IsOptional, IsString, Matches } from 'class-validator';
import { SealedAuth } from '../auth/auth.shapes.js';
import { tokenOwner } from '../auth/oauth.js';
import { Imports, NOTHING_YET, type Read, type Source } from '../import/imports.js';
import { Renewals } from '../import/renewals.js';
import { Sources } from '../import/sources.js';
import { hostsOf, type Connection, type Service, type Settings } from './connection.js';
import { ImportReport, Setup } from './connection.shapes.js';
import { checkNotAnApp, Connections } from './connections.js';
import { settled, urlIn } from './settings.js';

class SetConnection extends Setup {
  @Doc('The description itself: JSON, YAML or GraphQL SDL.')
  @IsOptional()
  @Refine((schema) => ({ ...schema, type: ['string', 'object'] }))
  readonly spec?: string | object;

  @Doc('Or its file, which may be compressed with gzip.') @IsOptional() @IsString() readonly spec_base64?: string;
  @Doc('The SHA-256 that the file at spec_url must have.')
  @IsOptional()
  @Matches(/^[0-9a-f]{64}$/)
  readonly spec_sha256?: string;
  @Doc('How it signs in.') @IsOptional() @IsShape(SealedAuth) readonly auth?: SealedAuth;

  @Doc('Further hosts, for operations that have a server of their own.')
  @IsOptional()
  @IsListOf({ type: 'string' })
  readonly hosts?: readonly string[];

  @Doc('Headers for every request. They are not secret.')
  @IsOptional()
  @IsMap({ type: 'string' })
  readonly headers?: Readonly<Record<string, string>>;

  @Doc('The groups whose members may call it. Builders always may.')
  @IsOptional()
  @IsListOf({ type: 'string' })
  readonly groups?: readonly string[];
}

function uploadIn({ spec, spec_base64, spec_url }: SetConnection): Source | undefined {
  if ([spec, spec_base64, spec_url].filter((given) => given !== undefined).length > 1) {
    throw new Refusal('invalid', 'Give only one of spec, spec_base64 and spec_url.');
  }
  if (spec_base64 !== undefined) return { bytes: Buffer.from(spec_base64, 'base64'), uploaded: true };
  if (spec === undefined) return undefined;
  return { bytes: Buffer.from(typeof spec === 'string' ? spec : JSON.stringify(spec)), uploaded: true };
}

function settingsOf(input: SetConnection, old: Connection | undefined, uploads: boolean): Settings {
  const { kind, spec_url, spec_sha256 } = input;
  if (old && old.settings.kind !== kind) {
    throw new Refusal(
      'taken',
      `${old.name} is a connection of the kind ${old.settings.kind}. Choose another name, or archive it.`,
    );
  }
  const was: Settings = old?.settings ?? { kind, base_url: '', hosts: [], headers: {}, auth: { type: 'none' } };
  const { base_url = was.base_url, hosts = was.hosts, headers = was.headers } = input;
  const auth = Object.assign(new SealedAuth(), input.auth ?? was.auth);
  Reflect.deleteProperty(auth, 'sealed');
  const elsewhere = uploads || (spec_url ?? was.spec_url) !== was.spec_url;
  const source = elsewhere ? { spec_url, spec_sha256 } : { spec_sha256: spec_sha256 ?? was.spec_sha256 };
  const uploaded = uploads || (spec_url === undefined && (old?.facts.uploaded ?? false));
  return settled({ ...was, base_url, hosts, headers, auth: { ...auth }, ...source }, uploaded);
}

@Tool({
  name: 'connection_set',
  summary: 'Make or change a connection, and import its operations at deny. What is left out stays as it is.',
  effect: 'execute',
  level: 'none',
  permission: 'connections:manage',
  idempotent: true,
  openWorld: true,
  input: SetConnection,
  output: ImportReport,
  refuses: [
    'not_found',
    'taken',
    'an_app',
    'not_sealed',
    'no_secret',
    'host_refused',
    'app_host',
    'token',
    'upstream',
    'stale',
  ],
  example: {
    name: 'library',
    kind: 'graphql',
    base_url: 'https://library.example.com/graphql',
    spec: 'type Query { titles: [String] }',
  },
})
export class SetConnectionTool implements Handler<SetConnection, ImportReport> {
  constructor(
    private readonly connections: Connections,
    private readonly imports: Imports,
    private readonly sources: Sources,
    private readonly renewals: Renewals,
    private readonly secrets: Secrets,
    private readonly groups: GroupDirectory,
    private readonly egress: Egress,
  ) {}

  async run(input: SetConnection, call: Call): Promise<ImportReport> {
    const [{ tx }, { name }, upload] = [call, input, uploadIn(input)];
    const old = (await this.connections.all(tx)).find((connection) => connection.name === name);
    if (old) checkNotAnApp(old);
    const settings = settingsOf(input, old, upload !== undefined);
    const service = { workspaceId: tx.workspace, id: old?.id ?? call.newId(), name, appId: null, settings };
    const named = await Promise.all((input.groups ?? old?.groups ?? []).map((group) => this.groups.find(tx, group)));
    // Before the call is stored as an exec, so that a secret which came unsealed is never stored.
    await this.setSecret(call, service, old, input.auth?.sealed);
    for (const url of [settings.base_url, settings.auth.token_url]) if (url) this.egress.check(url);

    call.takesLong();
    const read = upload ? await this.imports.read(service, upload) : await this.readAgain(call, service, old);
    if (read !== NOTHING_YET && read.description.operations.length === 0) {
      const why = read.description.leftOut.slice(0, 5).map(({ operation, reason }) => ` ${operation}: ${reason}`);
      throw new Refusal('invalid', `The description has no operation that can be used.${why.join('')}`);
    }
    const base_url = settings.base_url || this.serverOf(read, settings);
    const fields = { ...service, settings: { ...settings, base_url }, groups: [...new Set(named.map(({ id }) => id))] };
    return this.renewals.apply(call, old, fields, read);
  }

  private async setSecret(call: Call, service: Service, old: Connection | undefined, sealed?: string): Promise<void> {
    const { id, name, settings } = service;
    const [{ auth }, hosts] = [settings, hostsOf(settings)];
    const moved = old && !isDeepStrictEqual([old.settings.auth, hostsOf(old.settings)], [auth, hosts]);
    if (moved || (sealed !== undefined && auth.type !== 'per_person'))
      await this.secrets.archive(call, tokenOwner(service));
    if (auth.type === 'none') {
      if (sealed !== undefined) throw new Refusal('invalid', 'The type none takes no secret.');
      return this.secrets.archive(call, id);
    }
    if (sealed !== undefined) return this.secrets.put(call, id, { name, hosts, sealed });
    const [kept] = await this.secrets.list(call.tx, id);
    if (!kept && auth.type !== 'per_person')
      throw new Refusal('no_secret', `The type ${auth.type} needs a secret, as auth.sealed.`);
    const stranger = kept && hosts.find((host) => !kept.hosts.includes(host));
    if (stranger)
      throw new Refusal('host_refused', `The stored secret was not confirmed for ${stranger}. Type it again.`);
  }

  /** A change of other settings fetches nothing: that is `connection_refresh`, which shows what would change. */
  private async readAgain(call: Call, service: Service, old: Connection | undefined): Promise<Read> {
    const { spec_url, spec_sha256, base_url, auth } = service.settings;
    const sameFile = spec_url === old?.settings.spec_url && spec_sha256 === old?.settings.spec_sha256;
    const live = spec_url === undefined && !old?.facts.uploaded;
    if (old && old.facts.operationCount > 0 && sameFile && (!live || base_url === old.settings.base_url)) {
      return this.imports.read(service, await this.imports.sourceOf(call.tx, old));
    }
    try {
      return await this.imports.read(service, await this.sources.fetch(service, call));
    } catch (error) {
      if (auth.type === 'per_person' && error instanceof Refusal && error.code === 'no_secret') return NOTHING_YET;
      throw error;
    }
  }

  private serverOf({ description: { server } }: Read, { spec_url }: Settings): string {
    const address = URL.parse(server ?? '/', spec_url)?.origin;
    if (address === undefined) throw new Refusal('invalid', 'The description names no server. Give base_url.');
    this.egress.check(urlIn("The description's server", address));
    return address;
  }
}
