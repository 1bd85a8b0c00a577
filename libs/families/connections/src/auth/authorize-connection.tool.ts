import { hash, randomBytes } from 'node:crypto';
import { Database, type Written } from '@remit/database';
import { Secrets } from '@remit/egress';
import { Tickets } from '@remit/identity';
import { Doc, newId, Refusal, Tool } from '@remit/kernel';
import { Outside, planned, type Call, type Handler, type Performance } from '@remit/pipeline';
import { Config } from '@remit/platform';
import { IsBoolean, IsOptional, IsString, MaxLength } from 'class-validator';
import type { Connection } from '../connection/connection.js';
import { EXAMPLE_CONNECTION, OfConnection } from '../connection/connection.shapes.js';
import { Connections } from '../connection/connections.js';
import { Credentials } from './credentials.js';
import { ACCESS, OAuth, purposeOf, tokenOwner } from './oauth.js';

const CONSENT_MINUTES = 15;

class Authorize extends OfConnection {
  @Doc('The code that the service sent back.') @IsOptional() @IsString() @MaxLength(8000) readonly code?: string;
  @Doc('The state that came with it.') @IsOptional() @IsString() @MaxLength(1000) readonly state?: string;
  @Doc('Forget the linked account instead.') @IsOptional() @IsBoolean() readonly unlink?: boolean;
}

class Authorization {
  @Doc('Whether your account is linked.') @IsBoolean() readonly linked!: boolean;
  @Doc("The service's page on which you consent.") @IsOptional() @IsString() readonly url?: string;
}

interface Return {
  readonly connection: string;
  readonly code: string;
  readonly state: string;
}

/** A state is good for one person, and for the connection as it was. It carries the PKCE verifier, encrypted. */
const ticketFor = ({ id, version }: Connection, personId: string): string => `linking ${id} ${version} ${personId}`;

@Tool({
  name: 'connection_authorize',
  summary: 'Link your own account to a connection that acts per person: get the consent page, then hand in its code.',
  effect: 'execute',
  level: 'none',
  permission: 'operations:call',
  openWorld: true,
  input: Authorize,
  output: Authorization,
  refuses: ['not_found', 'expired', 'token'],
  example: EXAMPLE_CONNECTION,
})
export class AuthorizeConnectionTool implements Handler<Authorize, Authorization, Return> {
  constructor(
    private readonly config: Config,
    private readonly database: Database,
    private readonly connections: Connections,
    private readonly credentials: Credentials,
    private readonly secrets: Secrets,
    private readonly tickets: Tickets,
    private readonly oauth: OAuth,
  ) {}

  async plan(input: Authorize, call: Call): Promise<Written[]> {
    const { name } = await this.find(input, call);
    if (input.code === undefined && !input.unlink) return [];
    return [planned(call, input.unlink ? 'archive' : 'create', 'linked account', name, { connection: name })];
  }

  async run(input: Authorize, call: Call): Promise<Authorization | Outside<Return>> {
    const [connection, personId] = [await this.find(input, call), call.caller.person.id];
    const { code, state = '', unlink } = input;
    if (unlink) {
      await this.secrets.archive(call, tokenOwner(connection, personId));
      return { linked: false };
    }
    if (code !== undefined) {
      this.verifierIn(state, connection, personId);
      return new Outside({ connection: connection.name, code, state });
    }
    const verifier = randomBytes(32).toString('base64url');
    const { authorize_url = '', client_id = '' } = connection.settings.auth;
    const url = new URL(authorize_url);
    const query = {
      ...{ response_type: 'code', client_id, redirect_uri: this.redirectUri, ...purposeOf(connection) },
      ...{ code_challenge: hash('sha256', verifier, 'base64url'), code_challenge_method: 'S256' },
      state: `${connection.name}.${this.tickets.write(ticketFor(connection, personId), verifier, CONSENT_MINUTES)}`,
    };
    for (const [name, value] of Object.entries(query)) url.searchParams.set(name, value);
    return { linked: await this.credentials.isLinked(call.db, connection, personId), url: url.href };
  }

  perform({ connection: name, code, state }: Return, { caller, seat, author }: Performance): Promise<Authorization> {
    return this.database.transaction(seat.workspace.id, async (tx) => {
      const [connection, personId] = [await this.connections.find({ db: tx, seat }, name), caller.person.id];
      const code_verifier = this.verifierIn(state, connection, personId);
      const grant = { grant_type: 'authorization_code', code, code_verifier, redirect_uri: this.redirectUri };
      // The refresh token of an account that was linked before must not outlive it.
      await this.secrets.archive({ tx, author, newId }, tokenOwner(connection, personId));
      const access = await this.oauth.forPerson(tx, connection, personId, grant);
      await this.secrets.keep(tx, tokenOwner(connection, personId), { ...access, name: ACCESS });
      return { linked: true };
    });
  }

  private get redirectUri(): string {
    return `${this.config.publicUrl}/linked-account`;
  }

  private async find(input: Authorize, call: Call): Promise<Connection> {
    const connection = await this.connections.find(call, input.connection);
    if (connection.settings.auth.type === 'per_person') return connection;
    throw new Refusal('invalid', `${connection.name} does not act per person, so there is no account to link.`);
  }

  private verifierIn(state: string, connection: Connection, personId: string): string {
    const verifier = this.tickets.read<string>(ticketFor(connection, personId), state.split('.')[1]);
    if (verifier === undefined) throw new Refusal('expired', 'This consent is too old, or is not yours. Start again.');
    return verifier;
  }
}
