import { Console } from 'node:console';
import { quantile } from '../bench/measure.js';
import { APART } from './cases.js';

const LIMIT_MS = 100;
const SLOWEST = Number(process.env.BENCH_SLOWEST ?? 20);

/** Jest's own console would put a stack trace under each line. */
export const out = new Console(process.stdout);

const reasonOf = ({ title }) => Object.keys(APART).find((reason) => APART[reason].test(title));
const columnOf = ({ size, transport }) => `${size}, ${transport}`;
const worst = (times) => Math.max(...times.map(({ ms }) => ms));

function summaryOf(times) {
  const interactive = times.filter((time) => !reasonOf(time)).map(({ ms }) => ms);
  return {
    Tools: new Set(times.map(({ tool }) => tool)).size,
    Calls: times.length,
    Interactive: interactive.length,
    'Median, ms': Number(quantile(interactive, 0.5).toFixed(1)),
    '95th percentile': Math.round(quantile(interactive, 0.95)),
    [`Over ${LIMIT_MS} ms`]: interactive.filter((ms) => ms > LIMIT_MS).length,
  };
}

/** A row for each call, the slowest first. */
const rowsOf = (times) =>
  Object.entries(Object.groupBy(times, ({ title }) => title))
    .sort(([, a], [, b]) => worst(b) - worst(a))
    .map(([title, own]) => [title, Object.fromEntries(own.map((time) => [columnOf(time), Math.round(time.ms)]))]);

export function report(times) {
  const columns = Object.entries(Object.groupBy(times, columnOf));
  out.table(Object.fromEntries(columns.map(([column, own]) => [column, summaryOf(own)])));
  const { undefined: interactive = [], ...apart } = Object.groupBy(times, reasonOf);
  out.log('The slowest interactive calls, in ms');
  out.table(Object.fromEntries(rowsOf(interactive).slice(0, SLOWEST)));
  for (const [reason, own] of Object.entries(apart)) {
    out.log(`Apart, in ms. ${reason}`);
    out.table(Object.fromEntries(rowsOf(own)));
  }
}
