// The libraries that write xlsx build the whole workbook in memory. One plain sheet is little enough to stream.
import { strToU8, Zip, ZipDeflate } from 'fflate';
import type { Field } from '../../dimension/dimension.js';
import type { Extract } from './extract.js';
import { textOfValue } from './text-formats.js';

export const SHEET_ROWS = 1_048_575;
export const CELL_CHARACTERS = 32_767;

const OFFICE = 'http://schemas.openxmlformats.org';
const SHEET = `xmlns="${OFFICE}/spreadsheetml/2006/main"`;
const TYPE = 'application/vnd.openxmlformats-officedocument.spreadsheetml';

const relationships = (targets: Record<string, string>): string =>
  `<Relationships xmlns="${OFFICE}/package/2006/relationships">${Object.entries(targets)
    .map(
      ([type, target]) =>
        `<Relationship Id="${type}" Type="${OFFICE}/officeDocument/2006/relationships/${type}" Target="${target}"/>`,
    )
    .join('')}</Relationships>`;

const PARTS = {
  '[Content_Types].xml': `<Types xmlns="${OFFICE}/package/2006/content-types">
    <Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>
    <Override PartName="/xl/workbook.xml" ContentType="${TYPE}.sheet.main+xml"/>
    <Override PartName="/xl/styles.xml" ContentType="${TYPE}.styles+xml"/>
    <Override PartName="/xl/worksheets/sheet1.xml" ContentType="${TYPE}.worksheet+xml"/></Types>`,
  '_rels/.rels': relationships({ officeDocument: 'xl/workbook.xml' }),
  'xl/_rels/workbook.xml.rels': relationships({ worksheet: 'worksheets/sheet1.xml', styles: 'styles.xml' }),
  'xl/workbook.xml': `<workbook ${SHEET} xmlns:r="${OFFICE}/officeDocument/2006/relationships">
    <sheets><sheet name="Records" sheetId="1" r:id="worksheet"/></sheets></workbook>`,
  'xl/styles.xml': `<styleSheet ${SHEET}><numFmts count="1"><numFmt numFmtId="164" formatCode="yyyy-mm-dd"/></numFmts>
    <fonts count="1"><font/></fonts><fills count="1"><fill><patternFill patternType="none"/></fill></fills>
    <borders count="1"><border/></borders><cellStyleXfs count="1"><xf/></cellStyleXfs>
    <cellXfs count="2"><xf/><xf numFmtId="164" applyNumberFormat="1"/></cellXfs></styleSheet>`,
};

/** Markup as entities, and what XML cannot hold in the format's own escape, which must itself be escaped. */
const escaped = (text: string): string =>
  text
    .replace(
      /_(?=x[\da-f]{4}_)|[^\P{Cc}\t\n]|[\ufffe\uffff]/giu,
      (found) => `_x${found.charCodeAt(0).toString(16).padStart(4, '0')}_`,
    )
    .replace(/[<>&]/g, (found) => `&#${found.charCodeAt(0)};`);

/** An inline string is never a formula. */
const textCell = (text: string): string => ` t="inlineStr"><is><t xml:space="preserve">${escaped(text)}</t></is>`;

function cellOf(value: unknown, field: Field): string {
  const text = textOfValue(value, field);
  if (field.type === 'boolean') return ` t="b"><v>${value ? 1 : 0}</v>`;
  // A spreadsheet keeps 15 digits, and its calendar is wrong before March 1900. What would suffer stays text.
  const numeric = field.type === 'integer' || field.type === 'decimal';
  if (numeric && text.replace(/\D/g, '').length <= 15) return `><v>${text}</v>`;
  if (field.type === 'date' && text >= '1900-03-01') return ` s="1"><v>${Date.parse(text) / 86_400_000 + 25_569}</v>`;
  return textCell(text);
}

const lettersOf = (column: number): string =>
  (column >= 26 ? lettersOf(Math.floor(column / 26) - 1) : '') + String.fromCharCode(65 + (column % 26));

export async function* workbook(extract: Extract): AsyncIterable<Uint8Array> {
  const ready: Uint8Array[] = [];
  const zip = new Zip((error, chunk) => {
    if (error) throw error;
    ready.push(chunk);
  });
  const begin = (name: string): ZipDeflate => {
    const file = new ZipDeflate(name, { level: 1 });
    zip.add(file);
    return file;
  };
  for (const [name, xml] of Object.entries(PARTS)) begin(name).push(strToU8(xml), true);

  const { fields } = extract;
  const letters = fields.map((_, column) => lettersOf(column));
  let number = 0;
  const rowOf = (cells: readonly (string | null)[]): string => {
    const row = ++number;
    return `<row r="${row}">${cells.map((cell, column) => (cell === null ? '' : `<c r="${letters[column] ?? ''}${row}"${cell}</c>`)).join('')}</row>`;
  };
  const sheet = begin('xl/worksheets/sheet1.xml');
  const widths = `<cols><col min="1" max="${fields.length}" width="20" customWidth="1"/></cols>`;
  sheet.push(strToU8(`<worksheet ${SHEET}>${widths}<sheetData>${rowOf(fields.map(({ name }) => textCell(name)))}`));
  for await (const rows of extract.pages()) {
    const xml = rows.map((row) =>
      rowOf(fields.map((field) => (row[field.column] === null ? null : cellOf(row[field.column], field)))),
    );
    sheet.push(strToU8(xml.join('')));
    yield* ready.splice(0);
  }
  sheet.push(strToU8('</sheetData></worksheet>'), true);
  zip.end();
  yield* ready;
}
