const filter = document.querySelector('input[type=search]') as HTMLInputElement;
const sections = [...document.querySelectorAll('section')];
const tables = [...document.querySelectorAll('table')];
const { compare } = new Intl.Collator(undefined, { numeric: true });

const rowsOf = (table: HTMLTableElement) => [...(table.tBodies[0]?.rows ?? [])];
const numberIn = (cell?: HTMLElement) => Number(cell?.dataset.value ?? 0);

/** Hides the rows that the filter leaves out, and totals the others. */
function refresh(table: HTMLTableElement): void {
  const words = filter.value.toLowerCase().split(/\s+/);
  const shown = rowsOf(table).filter((row) => {
    const text = [...row.cells]
      .map((cell) => `${cell.textContent} ${cell.dataset.value ?? ''}`.toLowerCase())
      .join(' ');
    row.hidden = !words.every((word) => text.includes(word));
    return !row.hidden;
  });
  for (const cell of table.tFoot?.rows[0]?.cells ?? []) {
    const { total: decimals } = cell.dataset;
    const sum = shown.reduce((sum, row) => sum + numberIn(row.cells[cell.cellIndex]), 0);
    if (decimals) cell.textContent = sum.toLocaleString('en', { minimumFractionDigits: Number(decimals) });
    else if (cell.cellIndex === 0)
      cell.textContent = `${shown.length.toLocaleString('en')} ${shown.length === 1 ? 'row' : 'rows'}`;
  }
}

function sort(table: HTMLTableElement, head: HTMLTableCellElement): void {
  const sign = head.ariaSort === 'ascending' ? -1 : 1;
  for (const other of table.querySelectorAll('th')) other.ariaSort = null;
  head.ariaSort = sign === 1 ? 'ascending' : 'descending';
  const sorted = rowsOf(table).sort((one, other) => {
    const [a, b] = [one.cells[head.cellIndex], other.cells[head.cellIndex]];
    return sign * (numberIn(a) - numberIn(b) || compare(a?.textContent ?? '', b?.textContent ?? ''));
  });
  for (const row of sorted) table.tBodies[0]?.append(row);
}

for (const table of tables) {
  refresh(table);
  filter.addEventListener('input', () => refresh(table));
  for (const head of table.querySelectorAll('th')) head.addEventListener('click', () => sort(table, head));
}
for (const [chosen, tab] of [...document.querySelectorAll('nav input')].entries()) {
  tab.addEventListener('change', () => {
    for (const [index, section] of sections.entries()) section.hidden = index !== chosen;
  });
}
