import { parseArgs } from 'node:util';
import { formatAll, undoAll } from './files';
import { EXIT_CODES, oneOf, Problem } from './problem';

/** Does the work, and returns what to tell whoever asked. */
export type Step = (args: string[]) => string | Promise<string>;

/** Does all of a generator's work, or none. */
export async function generate(step: Step): Promise<void> {
  try {
    const said = await step(process.argv.slice(2));
    formatAll();
    console.log(said);
  } catch (error) {
    undoAll();
    if (!(error instanceof Problem)) throw error;
    console.error(error.message);
    process.exit(EXIT_CODES[error.kind]);
  }
}

/** The step that the first argument names. */
export const choose =
  (what: string, steps: Record<string, Step>): Step =>
  ([name, ...args]) =>
    (steps[oneOf(what, name, Object.keys(steps))] as Step)(args);

/** A step of the form `<name> <change> <argument>...`. */
export const changing =
  <Target>(
    open: (name: string) => Target | Promise<Target>,
    changes: Record<string, (target: Target, args: string[]) => ReturnType<Step>>,
  ): Step =>
  async ([name = '', ...rest]) => {
    const target = await open(name);
    const steps = Object.entries(changes).map(([change, make]) => [change, (args: string[]) => make(target, args)]);
    return choose('The change', Object.fromEntries(steps))(rest);
  };

/** Parts the arguments from options such as --path=/tickets. */
export function withOptions<Name extends string>(args: string[], ...names: Name[]) {
  try {
    const options = Object.fromEntries(names.map((name) => [name, { type: 'string' } as const]));
    const { positionals, values } = parseArgs({ args, options, allowPositionals: true });
    return [positionals, values as Partial<Record<Name, string>>] as const;
  } catch {
    throw new Problem('invalid', `Only an option starts with a minus. The options are: --${names.join('=, --')}=`);
  }
}
