import { Default, Doc, IsListOf, quote, Refusal } from '@remit/kernel';
import type { Performance } from '@remit/pipeline';
import { SANDBOX_LIMITS } from '@remit/sandbox';
import { IsInt, IsString, Max, MaxLength, Min, MinLength } from 'class-validator';
import { commitFor, committedBefore } from '../code/commits.js';
import type { Snapshot } from '../code/snapshots.js';
import { Ran } from './sandbox.shapes.js';
import type { Workshop } from './workshop.js';

export class Command {
  @Doc('A bash command, run in the root.') @IsString() @MinLength(1) @MaxLength(30_000) readonly command!: string;

  @Doc('How long it may run.')
  @Default(SANDBOX_LIMITS.seconds)
  @IsInt()
  @Min(1)
  @Max(600)
  readonly timeout_seconds!: number;
}

export class CommandResult extends Ran {
  @Doc('The files that it changed, now committed.') @IsListOf({ type: 'string' }) readonly changed!: readonly string[];

  @Doc('What it made that cannot be committed, such as symbolic links.')
  @IsListOf({ type: 'string' })
  readonly left_out!: readonly string[];
}

/** Runs a command on the head of a ref, and commits what it changes. */
export async function runCommand(
  { command, timeout_seconds: seconds }: Command,
  on: Snapshot & { readonly ref: string; readonly workshop: Workshop },
  performance: Performance,
): Promise<CommandResult> {
  const earlier = await committedBefore(on, performance);
  if (earlier) {
    throw new Refusal(
      'outcome_unknown',
      `Remit restarted and lost the output. The command's changes are in ${earlier}.`,
    );
  }
  const { signal } = performance;
  const { exitCode, output, edits, leftOut } = await on.workshop.command(on.head, command, { seconds, signal });
  const draft = { ref: on.ref, edits, message: `Run ${quote(command)}` };
  const commit = edits.size === 0 ? on.head : await commitFor(on, performance, draft);
  return { exit_code: exitCode, output, commit, changed: [...edits.keys()].sort(), left_out: leftOut.slice(0, 100) };
}
