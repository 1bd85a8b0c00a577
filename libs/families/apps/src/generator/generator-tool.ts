import { clip, Refusal, type RefusalCode } from '@remit/kernel';
import type { Call, Performance } from '@remit/pipeline';
import type { OfBranch } from '../app/app.shapes.js';
import { BranchTool, type Describe, type OnBranch } from '../branch/branch-tool.js';
import { committedBefore } from '../code/commits.js';
import { differing } from '../code/patches.js';
import { MANIFEST, parseManifest } from '../manifest/manifest.js';
import { planned } from '../runner/outside-tool.js';
import { failed } from '../sandbox/workshop.js';
import type { Generated } from './generator.shapes.js';

/** As in the seed's scripts/kit/problem.ts. */
const REFUSALS: Readonly<Record<number, RefusalCode>> = { 64: 'invalid', 65: 'taken', 66: 'not_found', 67: 'in_use' };

/** The options that were given, as a command takes them. */
export const optionsOf = (options: Readonly<Record<string, string | undefined>>): string[] =>
  Object.entries(options).flatMap(([name, value]) => (value === undefined ? [] : `--${name}=${value}`));

const spelt = (command: readonly string[]): string =>
  ['bun run', ...command.map((word) => (/^[\w:=/.-]+$/.test(word) ? word : JSON.stringify(word)))].join(' ');

/** A tool that runs one of the app's own generators, then its tests, and commits only if they pass. */
export abstract class GeneratorTool<Input extends OfBranch> extends BranchTool<Input, Generated> {
  /** The script in package.json, and its arguments. */
  protected abstract commandOf(input: Input): string[];

  protected check(input: Input, { app, branch, head }: OnBranch, call: Call): Describe {
    const command = spelt(this.commandOf(input));
    return () => [planned(call, 'update', 'branch', branch.name, { app: app.name, commit: head, command })];
  }

  protected async work(input: Input, on: OnBranch, performance: Performance): Promise<Generated> {
    const { machine, branch, repository, head } = on;
    const earlier = await committedBefore(on, performance);
    if (earlier) {
      const changed = differing(await repository.tree(`${earlier}^`), await repository.tree(earlier));
      return { commit: earlier, message: 'Done. Remit restarted, and lost what the generator said.', changed };
    }

    const command = this.commandOf(input);
    const { ran, tested, edits } = await machine
      .workshop(branch)
      .attempt(head, command, { signal: performance.signal });
    const [message, refusal] = [ran.output.trim(), REFUSALS[ran.exitCode]];
    if (refusal) throw new Refusal(refusal, clip(message, 4000));
    if (ran.exitCode !== 0) throw failed('The generator', ran);
    if (!tested) return { commit: head, message, changed: [] };
    if (tested.exitCode !== 0) throw failed("Nothing was committed, because with this change the app's tests", tested);
    const manifest = edits.get(MANIFEST);
    if (manifest) parseManifest(manifest.content.toString());

    const commit = await this.commit(on, performance, { edits, message: clip(`Run ${spelt(command)}`, 500) });
    return { commit, message, changed: [...edits.keys()].sort() };
  }
}
