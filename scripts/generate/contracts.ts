import { mapSchema, type Schema } from '@remit/kernel';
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

function narrowings(old: Schema, now: Schema): string[] {
  const floors = (['minimum', 'minLength', 'minItems'] as const).filter(
    (key) => (now[key] ?? -Infinity) > (old[key] ?? -Infinity),
  );
  const caps = (['maximum', 'maxLength', 'maxItems'] as const).filter(
    (key) => (now[key] ?? Infinity) < (old[key] ?? Infinity),
  );
  const forms = (['pattern', 'format'] as const).filter((key) => now[key] !== undefined && now[key] !== old[key]);
  const lostOption = now.enum && !old.enum?.every((option) => now.enum?.includes(option));
  return [...floors, ...caps, ...forms, ...(lostOption ? ['enum'] : [])];
}

function breaks(old: Schema, now: Schema | undefined, place: string, side: 'input' | 'output'): string[] {
  if (!now) return [`${place} is removed`];
  if (String(old.type) !== String(now.type)) return [`${place} changes its type`];
  const [from, to] = side === 'input' ? [old, now] : [now, old];
  const moved = (to.required ?? []).filter((name) => !from.required?.includes(name));
  return [
    ...moved.map((name) => `${place}.${name} becomes ${side === 'input' ? 'required' : 'optional'}`),
    ...(side === 'input' ? narrowings(old, now).map((key) => `${place} narrows its ${key}`) : []),
    ...Object.entries(old.properties ?? {}).flatMap(([name, field]) =>
      breaks(field, now.properties?.[name], `${place}.${name}`, side),
    ),
    ...(old.items ? breaks(old.items, now.items, `${place}[]`, side) : []),
  ];
}

/** The differences that could make a working program fail. */
export function breakingChanges(old: Contract, now: Contract): string[] {
  return [
    ...(old.effect === now.effect ? [] : [`${old.name} changes its effect`]),
    ...(['input', 'output'] as const).flatMap((side) => breaks(old[side], now[side], `${old.name} ${side}`, side)),
  ];
}
