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

const MISSING = /^(n\/a|null|nan|[-–—])?$/i;

const numberIn = (value: string, form: RegExp): string =>
  form === POINT ? value.replaceAll(',', '') : value.replaceAll('.', '').replace(',', '.');

/** The ways in which all of a column's values are numbers. */
function formsOf(values: string[]): RegExp[] {
  if (values.length === 0 || values.some((value) => value.replace(/\D/g, '').length > 15)) return [];
  return [POINT, COMMA].filter((form) => values.every((value) => form.test(value)));
}

/** How each column spells its numbers, if it has only numbers. Where `1.234` leaves a doubt, the others settle it. */
function numberForms(path: string, columns: string[][], separator: string): (RegExp | undefined)[] {
  const forms = columns.map(formsOf);
  const shown = [...new Set(forms.filter(({ length }) => length === 1).flat())];
  const usual = shown.length === 1 ? shown[0] : separator === ',' ? POINT : undefined;
  return forms.map((possible, index) => {
    const doubtful = possible.length > 1 && columns[index]?.find((value) => /[.,]/.test(value));
    if (!doubtful) return possible[0];
    if (usual) return usual;
    const fix = `Write ${doubtful}0, or write that column's numbers like ${doubtful.replace(/[.,]/, '')}.`;
    throw new Error(`${path}: ${doubtful} could have decimals or thousands. ${fix}`);
  });
}

const filled = (line: string[]): string[] => line.filter(Boolean);

/** A title fills half a row at most, even with a date beside it. A header may leave its first cell empty. */
function headerIn(lines: string[][]): number {
  const widths = lines.map((line) => filled(line).length);
  const usual = widths.toSorted((a, b) => a - b)[Math.floor((widths.length - 1) / 2)] ?? 0;
  const isHeader = (line: string[]): boolean =>
    filled(line).length > Math.max(1, usual / 2) || (!line[0] && filled(line).length === line.length - 1);
  return Math.max(0, lines.findIndex(isHeader));
}

/** Reads a CSV file with any usual separator, empty rows, and perhaps a title above the header. */
export async function readTable(path: string): Promise<Table> {
  const text = (await Bun.file(path).text()).replace(/^sep=.\r?\n/, '');
  if (text.includes('\ufffd')) throw new Error(`${path} is not UTF-8. Save it as "CSV UTF-8".`);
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

  const start = headerIn(lines.slice(0, 50));
  const [header, ...body] = lines.slice(start);
  if (!header) throw new Error(`${path} is empty. Its first row names the columns.`);
  const long = body.find((line) => filled(line.slice(header.length)).length > 0);
  if (long) throw new Error(`${path} has a row with more values than its header has names: ${long.join(separator)}`);

  const values = header.map((_, index) => body.map((line) => line[index] ?? '').filter((one) => !MISSING.test(one)));
  const forms = numberForms(path, values, separator);
  return {
    caption: lines.slice(0, start).flatMap(filled).join(' · '),
    columns: header.map((name, index) => {
      const form = forms[index];
      const decimals = form && values[index]?.map((value) => numberIn(value, form).split('.')[1]?.length ?? 0);
      return { name, decimals: decimals?.reduce((most, one) => Math.max(most, one)) };
    }),
    rows: body.map((line) =>
      forms.map((form, index) => {
        const value = line[index] ?? '';
        if (!form) return value || null;
        return MISSING.test(value) ? null : Number(numberIn(value, form));
      }),
    ),
  };
}
