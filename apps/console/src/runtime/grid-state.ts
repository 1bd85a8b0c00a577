import { useSearchParams } from 'react-router';
import type { Column } from './place';

/** What a person has asked of one column. */
export interface Narrowing {
  readonly among?: readonly string[];
  readonly contains?: string;
  readonly from?: string;
  readonly to?: string;
}

export interface GridState {
  readonly page?: number;
  readonly sort?: string;
  readonly keyword?: string;
  readonly filters?: Readonly<Record<string, Narrowing | undefined>>;
  /** The filters in the filter grammar. */
  readonly where?: readonly object[];
}

const DAY_MS = 86_400_000;

export function conditionOf(
  { name, type, title = name }: Column,
  { among, contains, from, to }: Narrowing = {},
): object | undefined {
  if (among?.length) return { [name]: { in: type === 'boolean' ? among.map((word) => word === 'Yes') : among } };
  if (contains) return { [title]: { contains } };
  if (!from && !to) return undefined;
  if (type !== 'datetime') return { [name]: { ...(from && { gte: from }), ...(to && { lte: to }) } };
  const midnight = (day: string, later = 0): string => new Date(Date.parse(`${day}T00:00`) + later).toISOString();
  return { [name]: { ...(from && { gte: midnight(from) }), ...(to && { lt: midnight(to, DAY_MS) }) } };
}

function read(text: string | null): GridState {
  try {
    return { ...(JSON.parse(text ?? '{}') as GridState) };
  } catch {
    return {};
  }
}

/** A grid's page, sort and filters live in the address, so that going back and sharing a link both keep them. */
export function useGridState(name: string): [state: GridState, change: (change: GridState) => void, touched: boolean] {
  const [params, setParams] = useSearchParams();
  const change = (next: GridState): void => {
    const current = new URLSearchParams(window.location.search);
    current.set(name, JSON.stringify({ ...read(current.get(name)), page: undefined, ...next }));
    setParams(current, { replace: true });
  };
  return [read(params.get(name)), change, params.has(name)];
}
