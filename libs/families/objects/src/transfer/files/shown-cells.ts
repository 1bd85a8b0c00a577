// What the workbook reader would misread is rewritten first, so that a cell means what a spreadsheet shows in it.
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';

/** Turns a cell's number into the text that its format shows, or gives nothing to leave it a number. */
type Show = (value: number) => string | undefined;

/** Stands in a cell for a formula that has no result. */
export const UNCALCULATED = '#REMIT-UNCALCULATED!';

const [GENERAL, DATE] = [0, 14];
const BUILT_IN_TIMES = [18, 19, 20, 21, 45, 46, 47];

const FORMAT = /<(?:\w+:)?numFmt\s[^>]*>/g;
const CELL_STYLES = /<(?:\w+:)?cellXfs[\s>].*?cellXfs>/s;
const STYLE = /<(?:\w+:)?xf\b[^>]*>/g;
const ERROR_CELL = /(<(?:\w+:)?c\s[^>]*?\bt=["'])e(["'])/g;
/** A time of day in a workbook that stores its dates as text. */
const TIME_CELL = /(<(?:\w+:)?c\s[^>]*?\bt=["'])d(["'][^>]*>\s*<(?:\w+:)?v>\d\d:)/g;
/** A formula with no result, as programs write them. One whose result is empty text has `t="str"`. */
const BARE_FORMULA = /<((?:\w+:)?)c(\s[^<>]*)>\s*<\1f\b[^<]*(?:<\/\1f>\s*)?(?:<\1v\s*\/>|<\1v><\/\1v>)?\s*<\/\1c>/g;
/** A cell's tag, what comes between that and its value, and the value. */
const VALUE_CELL =
  /(<(?:\w+:)?c\s[^<>]*(?<!\/))(>\s*(?:<(?:\w+:)?f\b[^<]*(?:<\/(?:\w+:)?f>\s*)?)?<(?:\w+:)?v>)([^<]+)/g;

const attributeOf = (tag: string, name: string): string | undefined =>
  new RegExp(`\\s${name}=(["'])(.*?)\\1`).exec(tag)?.[2];

/** A format for positive numbers, without its literal text, colours, conditions and locale. */
const symbolsOf = (code: string): string =>
  code
    .replaceAll('&quot;', '"')
    .replace(/"[^"]*"|[\\_*]?&#?\w+;|[\\_*].|\[(?![hms]+\])[^\]]*\]|general|am\/pm/gi, '')
    .replace(/;.*/, '');

const two = (number: number): string => String(Math.floor(number)).padStart(2, '0');

/** @param elapsed Whether it is a duration. Otherwise a value of a day or more is a date whose day is not shown. */
const timeOf =
  (elapsed: boolean): Show =>
  (days) => {
    if (!elapsed && days > 1) return undefined;
    const milliseconds = Math.round(Math.abs(days) * 86_400_000);
    const [seconds, fraction] = [milliseconds / 1000, String((milliseconds % 1000) / 1000).slice(1)];
    return `${days < 0 ? '-' : ''}${two(seconds / 3600)}:${two((seconds / 60) % 60)}:${two(seconds % 60)}${fraction}`;
  };

/** The built-in format that the reader is to see in place of a style's own, and the text that it cannot give. */
function readingOf(id: number, code: string | undefined): { id: number; show?: Show } {
  if (code === undefined) return { id, show: BUILT_IN_TIMES.includes(id) ? timeOf(id === 46) : undefined };
  const symbols = symbolsOf(code);
  if (/[yd]|mmm/i.test(symbols)) return { id: DATE };
  if (/[hms]/i.test(symbols)) return { id: DATE, show: timeOf(symbols.includes('[')) };
  const padded: Show = (value) =>
    Number.isSafeInteger(value) && value >= 0 ? String(value).padStart(code.length, '0') : undefined;
  return { id: GENERAL, show: /^0{2,}$/.test(code) ? padded : undefined };
}

/** The reader knows only some spellings of a date's format, and takes a date in any other for a number. */
function simplified(styles: string): { styles: string; shows: (Show | undefined)[] } {
  const [head = ''] = styles.split(CELL_STYLES);
  const codes = new Map(
    head.match(FORMAT)?.map((tag) => [Number(attributeOf(tag, 'numFmtId')), attributeOf(tag, 'formatCode')]),
  );
  const shows: (Show | undefined)[] = [];
  const restyle = (tag: string): string => {
    const own = Number(attributeOf(tag, 'numFmtId') ?? GENERAL);
    const { id, show } = readingOf(own, codes.get(own));
    shows.push(show);
    return tag.replace(/(?<=\snumFmtId=["'])\d+/, String(id));
  };
  return { styles: styles.replace(CELL_STYLES, (list) => list.replace(STYLE, restyle)), shows };
}

function marked(cell: string, prefix: string, attributes: string): string {
  if (attributeOf(attributes, 't') === 'str') return cell;
  const kept = attributes.replace(/\st=["']\w*["']/, '');
  return `<${prefix}c${kept} t="str"><${prefix}v>${UNCALCULATED}</${prefix}v></${prefix}c>`;
}

function withText(sheet: string, shows: readonly (Show | undefined)[]): string {
  return sheet.replace(VALUE_CELL, (cell, tag: string, between: string, value: string) => {
    const show = shows[Number(/\ss=["'](\d+)/.exec(tag)?.[1] ?? 0)];
    const text = show && (attributeOf(tag, 't') ?? 'n') === 'n' ? show(Number(value)) : undefined;
    return text === undefined ? cell : `${tag.replace(/\st=["']n["']/, '')} t="str"${between}${text}`;
  });
}

/**
 * Makes text of times of day and durations, which the reader takes for dates in 1899, of numbers that are shown with
 * leading zeros, and of errors such as #DIV/0! and formulas with no result, which it takes for empty cells.
 */
export function asShown(archive: Buffer): Buffer {
  const parts = unzipSync(archive);
  const [stylesName, stored] = Object.entries(parts).find(([name]) => /(^|\/)styles\d*\.xml$/i.test(name)) ?? [];
  const { styles, shows } = simplified(stored ? strFromU8(stored) : '');
  if (stylesName !== undefined) parts[stylesName] = strToU8(styles);
  for (const [name, bytes] of Object.entries(parts)) {
    const xml = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
    if (!name.endsWith('.xml') || !xml.includes('sheetData')) continue;
    const uses = (attribute: string, value: number | string): boolean =>
      xml.includes(` ${attribute}="${value}"`) || xml.includes(` ${attribute}='${value}'`);
    const styled = shows.some((show, index) => show && uses('s', index));
    if (!styled && !uses('t', 'e') && !uses('t', 'd') && !xml.includes('f>')) continue;
    const sheet = xml
      .toString()
      .replace(ERROR_CELL, '$1str$2')
      .replace(TIME_CELL, '$1str$2')
      .replace(BARE_FORMULA, marked);
    parts[name] = Buffer.from(styled ? withText(sheet, shows) : sheet);
  }
  return Buffer.from(zipSync(parts, { level: 0 }));
}
