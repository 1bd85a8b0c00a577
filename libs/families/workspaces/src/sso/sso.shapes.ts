import { Doc, IsListOf, IsMap, IsOneOf, type Role } from '@remit/kernel';
import { IsBoolean, IsOptional, IsString, MaxLength, MinLength } from 'class-validator';

/** The roles that someone can get without a person choosing them by name. */
export const JOINING_ROLES = ['viewer', 'member', 'builder'] as const;

export const SECRET_PURPOSE = 'sso client secret';

export class SsoFields {
  @Doc('False turns single sign-on off and keeps the settings.') @IsOptional() @IsBoolean() readonly enabled?: boolean;

  @Doc("The provider's issuer URL. Needed the first time.")
  @IsOptional()
  @IsString()
  @MaxLength(500)
  readonly issuer?: string;

  @Doc("Remit's client id at the provider. Needed the first time.")
  @IsOptional()
  @IsString()
  @MinLength(1)
  @MaxLength(500)
  readonly client_id?: string;

  @Doc('The scopes to ask for. At first: openid email profile.')
  @IsOptional()
  @IsString()
  @MaxLength(500)
  readonly scope?: string;

  @Doc('The email domains whose people join at their first sign-on. With none, only members can sign on.')
  @IsOptional()
  @IsListOf({ type: 'string', maxLength: 253 })
  readonly domains?: readonly string[];

  @Doc('The role of those who join. At first: member.') @IsOptional() @IsOneOf(JOINING_ROLES) readonly role?: Role;

  @Doc("The claim that lists a person's groups. At first: groups.")
  @IsOptional()
  @IsString()
  @MaxLength(200)
  readonly groups_claim?: string;

  @Doc('For values of that claim, the group that each stands for. Every sign-on puts the person in or out of these.')
  @IsOptional()
  @IsMap({ type: 'string' })
  readonly groups?: Readonly<Record<string, string>>;
}

export class SsoChange extends SsoFields {
  @Doc(`The client secret, sealed to the workspace's public key for "${SECRET_PURPOSE}". A new issuer needs it anew.`)
  @IsOptional()
  @IsString()
  @MaxLength(4000)
  readonly sealed_client_secret?: string;
}

export class SsoSettings extends SsoFields {
  @Doc('Whether a client secret is stored.') @IsBoolean() readonly confidential!: boolean;
  @Doc('The redirect URI to register at the provider.') @IsString() readonly redirect_uri!: string;
  @Doc('The page that starts a sign-on.') @IsString() readonly sign_on_url!: string;
}
