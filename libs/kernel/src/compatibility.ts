import type { Schema } from './schema.js';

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

/** How a schema has changed in ways that could make a working program fail. */
export function breaks(old: Schema, now: Schema | undefined, place: string, side: 'input' | 'output'): string[] {
  if (!now) return [`${place} is removed`];
  const [from, to] = side === 'input' ? [old, now] : [now, old];
  if (![from.type].flat().every((type) => [to.type].flat().includes(type))) return [`${place} changes its type`];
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
