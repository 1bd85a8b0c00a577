import { breaks, mapSchema, type Schema } from '@remit/kernel';
import type { CataloguedTool } from '@remit/pipeline';

/** What a program that calls a tool may rely on. */
export interface Contract {
  readonly name: string;
  readonly version: number;
  readonly effect: string;
  readonly level: string;
  readonly permission: string;
  readonly input: Schema;
  readonly output: Schema;
}

const undocumented = (schema: Schema): Schema => mapSchema(schema, (part) => ({ ...part, description: undefined }));

export function contractOf({ name, version, spec, inputSchema, outputSchema }: CataloguedTool): Contract {
  const { effect, level, permission } = spec;
  return {
    name,
    version,
    effect,
    level,
    permission,
    input: undocumented(inputSchema),
    output: undocumented(outputSchema),
  };
}

/** The differences that could make a working program fail. */
export function breakingChanges(old: Contract, now: Contract): string[] {
  return [
    ...(old.effect === now.effect ? [] : [`${old.name} changes its effect`]),
    ...(['input', 'output'] as const).flatMap((side) => breaks(old[side], now[side], `${old.name} ${side}`, side)),
  ];
}
