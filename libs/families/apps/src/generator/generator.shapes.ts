import { Doc, IsListOf, IsName } from '@remit/kernel';
import { ArrayMaxSize, IsOptional, IsString } from 'class-validator';
import { OfApp, OfBranch, SearchInApp } from '../app/app.shapes.js';
import { Committed } from '../branch/branch.shapes.js';

const READ_BRANCH = 'An open branch, or main.';

/** One argument of a generator's command. */
export const ARGUMENT = { type: 'string', minLength: 1, maxLength: 2000 } as const;

export class Generated extends Committed {
  @Doc('What the generator did, and what may come next.') @IsString() readonly message!: string;
  @Doc('The files that it changed.') @IsListOf({ type: 'string' }) readonly changed!: readonly string[];
}

export class ChangeOnBranch extends OfBranch {
  @Doc("The change's arguments.")
  @IsOptional()
  @IsListOf(ARGUMENT)
  @ArrayMaxSize(100)
  readonly args?: readonly string[];
}

export class ReadOnBranch extends OfApp {
  @Doc(READ_BRANCH) @IsName() readonly branch!: string;
}

export class NamedOnBranch extends ReadOnBranch {
  @Doc('Its name.') @IsName() readonly name!: string;
}

export class SearchOnBranch extends SearchInApp {
  @Doc(READ_BRANCH) @IsName() readonly branch!: string;
}

/** What is read from one source file. */
export class DeclaredInFile {
  @Doc('Its name.') @IsString() readonly name!: string;
  @Doc('Where it is declared.') @IsString() readonly file!: string;
  @Doc('Present if that file cannot be read: why not.') @IsOptional() @IsString() readonly problem?: string;
}

export const GENERATOR_REFUSALS = ['not_found', 'no_branch', 'busy', 'taken', 'build_failed'] as const;
export const READ_REFUSALS = ['not_found', 'no_branch'] as const;
