import { checkStorable, isJsonObject, parseJson, Refusal } from '@remit/kernel';
import { fold } from '../import/column-names.js';
import { cellOfJson, linesOf, textOf, unreadable, type Bytes, type Cell, type Line, type Sheet } from './sheet.js';

const MOST_KEYS = 1000;

/** One JSON object on each line. Keys that differ only in case or spacing are one column. */
export function openJsonLines(bytes: Bytes, encoding: string | undefined): Sheet {
  const headers: string[] = [];
  const positions = new Map<string, number>();

  function positionOf(key: string): number {
    let position = positions.get(key);
    if (position === undefined) {
      if (positions.size >= MOST_KEYS)
        throw new Refusal('too_large', `The file has more than ${MOST_KEYS} different keys.`);
      position = headers.findIndex((header) => fold(header) === fold(key));
      if (position === -1) position = headers.push(key) - 1;
      positions.set(key, position);
    }
    return position;
  }

  function lineOf(text: string, number: number): Line {
    const object = parseJson(text.trimEnd().replace(/,$/, ''), `Line ${number}`);
    if (!isJsonObject(object))
      throw unreadable(`line ${number} is not a JSON object. JSON Lines has one object on each line.`);
    const cells: Cell[] = [];
    for (const [key, value] of Object.entries(object)) {
      const position = positionOf(key);
      if (position in cells)
        throw unreadable(`line ${number} has the key ${JSON.stringify(key)} twice, in different spellings.`);
      if (typeof value === 'object') checkStorable({ [`line ${number}: ${key}`]: value });
      cells[position] = cellOfJson(value);
    }
    return { number, cells: Array.from(cells, (cell: Cell | undefined) => cell ?? null) };
  }

  async function* lines(): AsyncIterable<Line[]> {
    let number = 0;
    for await (const batch of linesOf(textOf(bytes, encoding))) {
      // An array that is written with one object on each line differs only by its brackets and commas.
      yield batch.flatMap((text) => (++number && /^([[\]]|```\w*)?$/.test(text.trim()) ? [] : lineOf(text, number)));
    }
  }

  return { lines, headers, decimalPoint: true, json: true };
}
