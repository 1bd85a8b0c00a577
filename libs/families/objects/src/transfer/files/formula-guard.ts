// A spreadsheet runs a CSV cell that starts like a formula, and shows one that starts with an apostrophe as text.

/** Makes text safe to open in a spreadsheet. */
export const guarded = (text: string): string => (/^'*\s*[=+\-@＝＋－＠]|^'*[\t\r]/.test(text) ? `'${text}` : text);

/** Takes that back, so that an exported file imports unchanged. */
export const unguarded = (text: string): string =>
  text.startsWith("'") && guarded(text.slice(1)) === text ? text.slice(1) : text;
