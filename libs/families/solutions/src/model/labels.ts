import type { Part } from './model.js';

/** `close_date` is "Close date", and `company.city` "Company city". */
export function humanized(name: string): string {
  const words = name.replace(/[_.:-]+/g, ' ');
  return words.charAt(0).toUpperCase() + words.slice(1);
}

/** An English plural, for a title that its author can change. */
export function plural(noun: string): string {
  if (/[^su]s$/i.test(noun)) return noun;
  return /[^aeiou]y$/i.test(noun) ? `${noun.slice(0, -1)}ies` : `${noun}${/(s|x|ch|sh)$/i.test(noun) ? 'es' : 's'}`;
}

export function labelOf(part: Part): string {
  return ('title' in part ? part.title : 'label' in part ? part.label : undefined) ?? humanized(part.name);
}
