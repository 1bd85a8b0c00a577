import { Doc, IsListOf, IsName, IsOneOf, IsShape } from '@remit/kernel';
import { IsInt, IsOptional, IsString, Matches, MaxLength } from 'class-validator';
import { Auth } from '../auth/auth.shapes.js';
import { KINDS, type Kind } from '../description/description.js';
import { hostsOf, type Connection } from './connection.js';

export const EXAMPLE_CONNECTION = { connection: 'shop' };

export class OfConnection {
  @Doc("The connection's name.") @IsName() readonly connection!: string;
}

/** What an agent can suggest and a person then saves. */
export class Setup {
  @Doc('A short name in small letters. Its operations are named after it.')
  @Matches(/^[a-z][a-z0-9_-]*$/)
  @MaxLength(30)
  readonly name!: string;

  @Doc('openapi also takes Swagger 2.') @IsOneOf(KINDS) readonly kind!: Kind;

  @Doc("The API's address, the GraphQL or MCP endpoint, or the shop's address.")
  @IsOptional()
  @IsString()
  @MaxLength(2000)
  readonly base_url?: string;

  @Doc('Where its description is.') @IsOptional() @IsString() @MaxLength(2000) readonly spec_url?: string;
}

export class ConnectionSummary {
  @Doc('Its name.') @IsString() readonly name!: string;
  @Doc('Its kind.') @IsOneOf([...KINDS, 'app']) readonly kind!: Kind | 'app';
  @Doc('Where its requests go.') @IsString() readonly base_url!: string;
  @Doc('Every host that it may reach.') @IsListOf({ type: 'string' }) readonly hosts!: readonly string[];
  @Doc('How it signs in.') @IsShape(Auth) readonly auth!: Auth;
  @Doc('How many operations it has.') @IsInt() readonly operation_count!: number;
}

export function summaryOf({ name, appId, settings, facts }: Connection): ConnectionSummary {
  const { base_url, auth } = settings;
  const kind = appId === null ? settings.kind : 'app';
  return { name, kind, base_url, hosts: hostsOf(settings), auth, operation_count: facts.operationCount };
}

class Breaking {
  @Doc('The operation.') @IsString() readonly name!: string;
  @Doc('What could make a working call fail.') @IsString() readonly why!: string;
}

export class ImportReport extends ConnectionSummary {
  @Doc('How many operations, or parts of one, were left out. connection_show says why.')
  @IsInt()
  readonly left_out_count!: number;
  @Doc('New operations, which are at deny.') @IsListOf({ type: 'string' }) readonly added!: readonly string[];
  @Doc('Those that changed, and keep their level.') @IsListOf({ type: 'string' }) readonly changed!: readonly string[];
  @Doc('Those with a new version, which is at deny.') @IsListOf(Breaking) readonly breaking!: readonly Breaking[];
  @Doc('Those that are gone.') @IsListOf({ type: 'string' }) readonly removed!: readonly string[];
}
