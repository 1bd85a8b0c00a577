import { Doc, IsAnyJson, IsId, IsListOf, OrNull } from '@remit/kernel';
import { IsInt, IsString, MaxLength } from 'class-validator';

export class RunCode {
  @Doc("The body of an async TypeScript function. `await tools.<name>(params)` gives a call's data, or throws.")
  @IsString()
  @MaxLength(1_000_000)
  readonly script!: string;
}

export class HeldCall {
  @Doc('The tool.') @IsString() readonly tool!: string;
  @Doc('What held_wait takes.') @IsId() readonly id!: string;
  @Doc('Where a person answers.') @IsString() readonly url!: string;
}

export class ScriptResult {
  @Doc('What the script returned.') @IsAnyJson() readonly result!: unknown;
  @Doc('Why it failed, if it did. The calls that it had made stand.') @IsString() @OrNull() readonly error!:
    string | null;
  @Doc('How many calls it made.') @IsInt() readonly calls!: number;
  @Doc('Its calls that wait for a person.') @IsListOf(HeldCall) readonly held!: readonly HeldCall[];
  @Doc('The end of what it printed.') @IsString() readonly log!: string;
}
