import * as Plot from '@observablehq/plot';

export const title = 'Two of three teams now reply twice as fast';
export const subtitle = 'Hours until the first reply, by month';
export const source = 'Sample data. Replace it in data.csv.';

export function chart(rows: Record<string, unknown>[]): Plot.PlotOptions {
  const series = { x: 'Month', y: 'Hours', z: 'Team' };
  return {
    marginRight: 70,
    x: { label: null, tickSize: 0, tickPadding: 10, tickFormat: '%b' },
    y: { label: null, tickSize: 0, grid: true, zero: true, nice: true, ticks: 5 },
    color: { range: ['#4263eb', '#e8590c', '#0ca678'] },
    marks: [
      Plot.ruleY([0], { strokeOpacity: 0.4 }),
      Plot.lineY(rows, { ...series, stroke: 'Team', strokeWidth: 2.5, curve: 'monotone-x' }),
      Plot.dot(rows, { ...series, fill: 'Team', r: 3.5, title: (row) => `${row.Team}: ${row.Hours} hours` }),
      Plot.text(
        rows,
        Plot.selectLast({ ...series, text: 'Team', fill: 'Team', textAnchor: 'start', dx: 10, fontWeight: 600 }),
      ),
    ],
  };
}
