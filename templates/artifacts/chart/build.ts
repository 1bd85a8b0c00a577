import { plot } from '@observablehq/plot';
import { html, raw } from 'hono/html';
import { parseHTML } from 'linkedom';
import Papa from 'papaparse';
import { chart, source, subtitle, title } from './chart';
import { publish } from './kit/publish';
import { readTable } from './kit/table';

const SHOWN_ROWS = 1000;
const DATE = /^\d{4}-\d\d(-\d\d(T[\d:.]+(Z|[+-]\d\d:\d\d)?)?)?$/;

const { columns, rows } = await readTable('data.csv');
const repeated = columns.find(({ name }, index) => name && columns.findIndex((one) => one.name === name) < index);
if (repeated) throw new Error(`data.csv has two columns named ${repeated.name}. Rename one.`);
const dated = columns.map((_, index) => rows.every((row) => row[index] === null || DATE.test(String(row[index]))));
const records = rows.map((row) =>
  Object.fromEntries(
    row.map((value, index) => [columns[index]?.name, dated[index] && value ? new Date(value) : value]),
  ),
);

/** Once for wide screens and once for narrow ones, so that its text is never scaled far. */
function draw(width: number, height: number): Element {
  const { document } = parseHTML('<html></html>');
  const style = { fontFamily: 'Inter, system-ui, sans-serif', fontSize: '13px', overflow: 'visible' };
  const drawn = plot({ document, width, height, marginBottom: 36, style, ...chart(records) });
  const svg = drawn.matches('svg') ? drawn : drawn.querySelector('figure > svg:last-of-type');
  const marks = svg?.querySelectorAll('g:not([aria-label*=axis], [aria-label*=grid], [aria-label=rule]) > *') ?? [];
  if (marks.length === 0) {
    throw new Error(`The chart is empty. data.csv has the columns ${columns.map(({ name }) => name).join(', ')}.`);
  }
  return drawn;
}

const [wide, narrow] = [draw(880, 440), draw(340, 320)];
const image = wide.querySelector('figure > svg:last-of-type') ?? wide;
const align = (index: number) => (columns[index]?.decimals === undefined ? 'left' : 'right');

await publish(
  title,
  html`<main>
    <h1>${title}</h1>
    <p>${subtitle}</p>
    <div class="wide">${raw(wide.outerHTML)}</div>
    <div class="narrow">${raw(narrow.outerHTML)}</div>
    <footer>
      <span>${source}</span>
      <a class="button" href="chart.svg" download>Download image</a>
      <a class="button" href="data.csv" download>Download data</a>
    </footer>
    <details>
      <summary>The data${rows.length > SHOWN_ROWS && ', first 1,000 rows'}</summary>
      <table>
        <tr>
          ${columns.map(({ name }, index) => html`<th align="${align(index)}">${name}</th>`)}
        </tr>
        ${rows.slice(0, SHOWN_ROWS).map(
          (row) =>
            html`<tr>
              ${row.map((value, index) => html`<td align="${align(index)}">${value}</td>`)}
            </tr>`,
        )}
      </table>
    </details>
  </main>`,
);
image.setAttribute('xmlns', 'http://www.w3.org/2000/svg');
await Bun.write('dist/chart.svg', image.outerHTML);
// Written anew, so that no spreadsheet takes a text for a formula.
await Bun.write('dist/data.csv', Papa.unparse([columns.map(({ name }) => name), ...rows], { escapeFormulae: true }));
