import { Doc, IsListOf, IsName, IsOneOf } from '@remit/kernel';
import { IsOptional, IsString, MaxLength } from 'class-validator';

const TYPES = ['none', 'api_key', 'bearer', 'basic', 'client_credentials', 'per_person'] as const;

export class Auth {
  @Doc('client_credentials and per_person are OAuth.') @IsOneOf(TYPES) readonly type!: (typeof TYPES)[number];
  @Doc('api_key: where the key goes.') @IsOptional() @IsOneOf(['header', 'query']) readonly in?: 'header' | 'query';
  @Doc("api_key: the header's or parameter's name.") @IsOptional() @IsName() readonly name?: string;
  @Doc('api_key: a word before the key, such as Token.') @IsOptional() @IsName() readonly prefix?: string;

  @Doc('basic: the user. Without one, the secret is the user.')
  @IsOptional()
  @IsString()
  @MaxLength(300)
  readonly username?: string;

  @Doc('OAuth: the client.') @IsOptional() @IsString() @MaxLength(500) readonly client_id?: string;
  @Doc('OAuth: where tokens come from.') @IsOptional() @IsString() @MaxLength(2000) readonly token_url?: string;
  @Doc('per_person: where people consent.') @IsOptional() @IsString() @MaxLength(2000) readonly authorize_url?: string;
  @Doc('OAuth: the scopes to ask for.') @IsOptional() @IsListOf({ type: 'string' }) readonly scopes?: readonly string[];
  @Doc('OAuth: the audience, if asked for.') @IsOptional() @IsString() @MaxLength(2000) readonly audience?: string;

  @Doc("OAuth: how the client's secret is sent. Default: basic.")
  @IsOptional()
  @IsOneOf(['basic', 'body'])
  readonly client_auth?: 'basic' | 'body';
}

export class SealedAuth extends Auth {
  @Doc(
    "The key, token, password or client secret, sealed for the connection's name and hosts. Leave it out to keep it.",
  )
  @IsOptional()
  @IsString()
  @MaxLength(30_000)
  readonly sealed?: string;
}

export const isOAuth = ({ type }: Auth): boolean => type === 'client_credentials' || type === 'per_person';
