/** Remit reads the kind of a problem from the exit code. */
export const EXIT_CODES = { invalid: 64, taken: 65, not_found: 66, in_use: 67 } as const;

/** Why a generator does nothing. Its message says what to do instead. */
export class Problem extends Error {
  constructor(
    readonly kind: keyof typeof EXIT_CODES,
    message: string,
  ) {
    super(message);
  }
}

export const quote = (text: string | undefined): string => (text === undefined ? 'nothing' : JSON.stringify(text));

export function oneOf<const Choice extends string>(
  what: string,
  given: string | undefined,
  choices: readonly Choice[],
) {
  const choice = choices.find((known) => known === given?.toLowerCase());
  if (choice) return choice;
  throw new Problem('invalid', `${what} cannot be ${quote(given)}. Give one of: ${choices.join(', ')}.`);
}

/** The arguments, if they are as many as the form shows. A form that ends in ... takes more. */
export function argumentsAs(form: string, args: readonly string[]): [string, string, ...string[]] {
  const wanted = form.match(/</g)?.length ?? 0;
  if (args.length === wanted || (args.length > wanted && form.endsWith('...'))) return args as [string, string];
  throw new Problem('invalid', `The arguments do not fit. The form is: ${form}`);
}
