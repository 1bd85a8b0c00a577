import { Doc, IsListOf, IsOneOf, OrNull } from '@remit/kernel';
import { ArrayMaxSize, IsBoolean, IsOptional, IsString, Matches } from 'class-validator';
import { EXAMPLE_APP, OfApp } from '../app/app.shapes.js';

export const HEADER_NAME = /^[\w-]{1,100}$/;

export const IsSettingName = (): PropertyDecorator => Matches(/^[A-Z][A-Z0-9_]{0,99}$/);

export class OfSetting extends OfApp {
  @Doc("The setting's name on env, such as MAIL_API_KEY.") @IsSettingName() readonly name!: string;
}

export class SecretDestination {
  @Doc("A secret's hosts, such as api.example.com. It is sent to no other.")
  @IsOptional()
  @IsListOf({ type: 'string', maxLength: 260 })
  @ArrayMaxSize(20)
  readonly hosts?: readonly string[];

  @Doc('The header in which its placeholder is swapped. Default: Authorization.')
  @IsOptional()
  @Matches(HEADER_NAME)
  readonly header?: string;

  @Doc('Or else the query parameter.') @IsOptional() @Matches(/^[\w.[\]-]{1,100}$/) readonly parameter?: string;
}

export class SettingSummary extends SecretDestination {
  @Doc('Its name on env.') @IsString() readonly name!: string;
  @Doc('For a secret, env holds only a placeholder.') @IsOneOf(['plain', 'secret']) readonly kind!: 'plain' | 'secret';
  @Doc('False if the code declares it and nobody has set it.') @IsBoolean() readonly set!: boolean;
  @Doc('Its value, unless it is a secret.') @IsString() @OrNull() readonly value!: string | null;
  @Doc('What the code says that it is for.') @IsOptional() @IsString() readonly description?: string;
}

export const EXAMPLE_SETTING = { ...EXAMPLE_APP, name: 'SUPPORT_EMAIL' };
