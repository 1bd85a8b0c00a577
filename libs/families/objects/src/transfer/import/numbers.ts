export const SEPARATORS = ['point', 'comma'] as const;
export type Separator = (typeof SEPARATORS)[number];

const PLAIN = /^-?(0|[1-9]\d*)$/;

/** Digits are grouped in threes, or in India in twos and then three, and a first group never starts with zero. */
const spelling = (decimal: string, group: string): RegExp =>
  new RegExp(
    `^(\\d*|[1-9]\\d{0,2}([${group} '’])(?:\\d{2,3}\\2)*\\d{3})(?:[${decimal}](\\d+))?(e[+-]?\\d{1,3})?$`,
    'i',
  );

const SPELLINGS: Record<Separator, RegExp> = { point: spelling('.', ','), comma: spelling(',', '.') };

/** A number as people write it, in the form that Remit takes; or nothing if it is not one under this separator. */
export function readNumber(text: string, separator: Separator): string | undefined {
  if (PLAIN.test(text)) return text;
  const plain = text.normalize('NFKC').replace(/[−–]/, '-');
  // Accountants write a negative number in brackets, and some programs put the minus last.
  const negative = /^\((.*)\)$|^-(.*)$|^(.*)-$/.exec(plain);
  const unsigned = negative ? (negative[1] ?? negative[2] ?? negative[3] ?? '') : plain.replace(/^\+/, '');
  const [, whole = '', , fraction, exponent = ''] = SPELLINGS[separator].exec(unsigned.trim()) ?? [];
  if (whole === '' && fraction === undefined) return undefined;
  return `${negative ? '-' : ''}${whole.replace(/\D/g, '') || '0'}${fraction === undefined ? '' : `.${fraction}`}${exponent}`;
}

/** True of text that reads as a number but would not survive as one: 007, +4930123456, 12E3, or a 20-digit account. */
export const isCode = (text: string): boolean => /^(0\d|\+|\d{19}|\d+E\d+$)/.test(text);
