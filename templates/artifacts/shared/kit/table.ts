import Papa from 'papaparse';

export interface Column {
  readonly name: string;
  /** Set if all its values are numbers: the most decimals that one has. */
  readonly decimals?: number;
}

export interface Table {
  /** The lines above the header. */
  readonly caption: string;
  readonly columns: Column[];
  readonly rows: (string | number | null)[][];
}

const SEPARATORS = [',', ';', '\t', '|'];

// A leading zero or a sixteenth digit marks a code, which a number would not keep.
const POINT = /^-?(0|[1-9]\d*|[1-9]\d{0,2}(,\d{3})+)(\.\d+)?$/;
const COMMA = /^-?(0|[1-9]\d*|[1-9]\d{0,2}(\.\d{3})+)(,\d+)?$/;

/** How to spell a column's values as JavaScript's numbers, if they all are numbers. */
function spellingOf(values: string[], separator: string): ((value: string) => string) | undefined {
  if (values.length === 0 || values.some((value) => value.replace(/\D/g, '').length > 15)) return undefined;
  const form = (separator === ';' ? [COMMA, POINT] : [POINT, COMMA]).find((form) => values.every((v) => form.test(v)));
  if (form === POINT) return (value) => value.replaceAll(',', '');
  return form && ((value) => value.replaceAll('.', '').replace(',', '.'));
}

const filled = (line: string[]): string[] => line.filter(Boolean);

/** Reads a CSV file with any usual separator, empty rows, and perhaps a title above the header. */
export async function readTable(path: string): Promise<Table> {
  const text = await Bun.file(path).text();
  const parse = (delimiter: string, preview = 0) =>
    Papa.parse<string[]>(text, { delimiter, preview, skipEmptyLines: 'greedy', transform: (value) => value.trim() });
  // The right separator splits the header too, so it gives the most lines one and the same width.
  const fit = (delimiter: string): number => {
    const widths = parse(delimiter, 50).data.map(({ length }) => length);
    const width = widths.find((cells) => cells > 1) ?? 0;
    return widths.filter((cells) => cells === width).length * 1000 + width;
  };
  const [separator = ','] = SEPARATORS.toSorted((a, b) => fit(b) - fit(a));
  const { data: lines, errors } = parse(separator);
  if (errors[0]) throw new Error(`${path}, row ${(errors[0].row ?? 0) + 1}: ${errors[0].message}.`);

  const start = Math.max(
    0,
    lines.findIndex((line) => filled(line).length > 1),
  );
  const [header, ...body] = lines.slice(start);
  if (!header) throw new Error(`${path} is empty. Its first row names the columns.`);
  const long = body.find((line) => filled(line.slice(header.length)).length > 0);
  if (long) throw new Error(`${path} has a row with more values than its header has names: ${long.join(separator)}`);

  const values = header.map((_, index) => filled(body.map((line) => line[index] ?? '')));
  const spellings = values.map((column) => spellingOf(column, separator));
  return {
    caption: lines.slice(0, start).flatMap(filled).join(' · '),
    columns: header.map((name, index) => {
      const spell = spellings[index];
      const most = (decimals: number, value: string) => Math.max(decimals, spell?.(value).split('.')[1]?.length ?? 0);
      return { name, decimals: spell && values[index]?.reduce(most, 0) };
    }),
    rows: body.map((line) =>
      spellings.map((spell, index) => {
        const value = line[index];
        return value ? (spell ? Number(spell(value)) : value) : null;
      }),
    ),
  };
}
