import { Doc, IsId, IsName, IsOneOf, Search } from '@remit/kernel';
import { IsOptional, IsString } from 'class-validator';
import { ACCESS, type AppAccess } from './app.entity.js';

export class OfApp {
  @Doc("The app's name.") @IsName() readonly app!: string;
}

export class OfBranch extends OfApp {
  @Doc('The open branch.') @IsName() readonly branch!: string;
}

export class OfSite extends OfApp {
  @Doc('The branch whose preview is meant. Leave it out for production.')
  @IsOptional()
  @IsName()
  readonly branch?: string;
}

export class SearchInApp extends Search {
  @Doc("The app's name.") @IsName() readonly app!: string;
}

export class AppSummary {
  @Doc("The app's id.") @IsId() readonly id!: string;
  @Doc('Its name.') @IsString() readonly name!: string;
  @Doc('The host that serves production.') @IsString() readonly host!: string;
  @Doc('Where people open it.') @IsString() readonly url!: string;
  @Doc('private admits members of the workspace, and public anyone.') @IsOneOf(ACCESS) readonly access!: AppAccess;
  @Doc('Its repository. git takes a token as the password.') @IsString() readonly git_url!: string;
  @Doc('Why an operator took it down, if one did.') @IsOptional() @IsString() readonly taken_down?: string;
}

export const EXAMPLE_APP = { app: 'help-desk' };
export const EXAMPLE_BRANCH = { ...EXAMPLE_APP, branch: 'tickets' };
