import { readdirSync } from 'node:fs';
import { html } from 'hono/html';
import writeExcelFile from 'write-excel-file/node';
import manifest from './artifact.json';
import { publish } from './kit/publish';
import { type Column, readTable, type Table } from './kit/table';

const { title = 'Sheet', totals = [] }: { title?: string; totals?: string[] } = manifest;

const files = readdirSync('sheets').filter((file) => /\.[ct]sv$/i.test(file));
if (files.length === 0) throw new Error('There is no CSV file in sheets/.');
const tabs = await Promise.all(
  files.sort().map(async (file) => ({ name: file.slice(0, -4), ...(await readTable(`sheets/${file}`)) })),
);

for (const { name: tab, columns, rows } of tabs) {
  const totalled = columns.filter(({ name }) => totals.includes(name));
  const text = totalled.find((one) => one.decimals === undefined && rows.some((row) => row[columns.indexOf(one)]));
  if (text) throw new Error(`${tab}: ${text.name} gets a total in artifact.json, so write it in plain numbers only.`);
  const isSum = (value: unknown) => /^((grand |sub-?)?totals?|sum):?$/i.test(String(value));
  if (totalled.length > 0 && rows.some((row) => isSum(row.find((value) => value !== null))))
    throw new Error(`${tab} has a row of totals, which would count twice. Remove it, or the totals in artifact.json.`);
}

const isTotalled = ({ name, decimals }: Column) => decimals !== undefined && totals.includes(name);
const alignOf = ({ decimals }: Column) => (decimals === undefined ? 'left' : 'right');

function tableOf({ columns, rows }: Table) {
  const formats = columns.map(
    ({ name, decimals }) =>
      new Intl.NumberFormat('en', {
        minimumFractionDigits: decimals,
        useGrouping: !/\b(year|id|code|zip)\b/i.test(name),
      }),
  );
  const cell = (value: string | number | null, index: number) =>
    typeof value === 'number'
      ? html`<td align="right" data-value="${value}">${formats[index]?.format(value)}</td>`
      : html`<td>${value}</td>`;
  return html`<table>
    <thead>
      <tr>
        ${columns.map((column) => html`<th align="${alignOf(column)}"><button>${column.name}</button></th>`)}
      </tr>
    </thead>
    <tbody>
      ${rows.map(
        (row) =>
          html`<tr>
            ${row.map(cell)}
          </tr>`,
      )}
    </tbody>
    <tfoot>
      <tr>
        ${columns.map((column) => (isTotalled(column) ? html`<td align="right" data-total="${column.decimals}"></td>` : html`<td></td>`))}
      </tr>
    </tfoot>
  </table>`;
}

await publish(
  title,
  html`<header>
      <h1>${title}</h1>
      <input type="search" placeholder="Filter rows" aria-label="Filter rows" />
      <a class="button" href="sheet.xlsx" download="${title}.xlsx">Download for Excel</a>
    </header>
    ${tabs.length > 1 && html`<nav>${tabs.map(({ name }, index) => html`<label><input type="radio" name="tab" ${index === 0 && 'checked'} />${name}</label>`)}</nav>`}
    ${tabs.map(
      (tab, index) =>
        html`<section ${index > 0 && 'hidden'}>
          ${tab.caption && html`<p>${tab.caption}</p>`}
          <div>${tableOf(tab)}</div>
        </section>`,
    )}`,
);

await writeExcelFile(
  tabs.map(({ name, columns, rows }) => ({
    sheet: name.replace(/[[\]:*?/\\]/g, ' ').slice(0, 31),
    stickyRowsCount: 1,
    columns: columns.map(({ name }, index) => ({
      width: Math.min(60, 4 + rows.reduce((most, row) => Math.max(most, String(row[index] ?? '').length), name.length)),
    })),
    data: [
      columns.map((column) => ({ value: column.name, fontWeight: 'bold' as const, align: alignOf(column) })),
      ...rows.map((row) =>
        row.map((value, index) => {
          const decimals = columns[index]?.decimals;
          return typeof value === 'number' && decimals ? { value, format: `#,##0.${'0'.repeat(decimals)}` } : value;
        }),
      ),
    ],
  })),
).toFile('dist/sheet.xlsx');
