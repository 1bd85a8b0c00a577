import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';

const ERROR_CELL = /(<(?:\w+:)?c\s[^>]*?\bt=["'])e(["'])/g;

/** The workbook reader takes a cell such as #DIV/0! for an empty one. As text, it is reported instead of lost. */
export function withErrorsAsText(archive: Buffer): Buffer {
  const parts = unzipSync(archive);
  const faulty = Object.entries(parts).filter(([name, bytes]) => {
    const xml = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
    return name.endsWith('.xml') && (xml.includes('t="e"') || xml.includes("t='e'"));
  });
  if (faulty.length === 0) return archive;
  for (const [name, bytes] of faulty) parts[name] = strToU8(strFromU8(bytes).replace(ERROR_CELL, '$1str$2'));
  return Buffer.from(zipSync(parts, { level: 0 }));
}
