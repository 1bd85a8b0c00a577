import { Doc } from '@remit/kernel';
import { IsInt, IsString } from 'class-validator';

export class Ran {
  @Doc('0 for success. 137 if a limit stopped it.') @IsInt() readonly exit_code!: number;
  @Doc('The last 32 KB of what it printed.') @IsString() readonly output!: string;
  @Doc('The latest commit, after the call.') @IsString() readonly commit!: string;
}

export const SANDBOX_REFUSALS = ['not_found', 'no_branch', 'busy'] as const;
