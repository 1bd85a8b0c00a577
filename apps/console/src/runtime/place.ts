import { createContext, use } from 'react';
import type { Input, Output } from '../api/client';

export type Environment = NonNullable<Input<'runtime_open'>['environment']>;
export type Screen = NonNullable<Output<'runtime_open'>['screen']>;
export type Component = Screen['components'][number];
export type Offer = NonNullable<Component['action']>;
export type Column = Output<'grid_query'>['columns'][number];
export type Run = Output<'action_dispatch'>;

/** The solution that is open. */
export interface Place {
  /** What every call of the runtime takes. */
  readonly at: { readonly solution: string; readonly environment: Environment };
  readonly label: string;
  readonly currency: string;
  readonly home: string;
}

export const PlaceContext = createContext<Place | undefined>(undefined);

export function usePlace(): Place {
  const place = use(PlaceContext);
  if (!place) throw new Error('This is part of an open solution.');
  return place;
}

export const homeOf = (workspace: string, { solution, environment }: Place['at']): string =>
  `/run/${workspace}/${encodeURIComponent(solution)}/${environment}`;

export const screenPath = (home: string, screen: string, record?: string): string =>
  `${home}/screens/${encodeURIComponent(screen)}${record === undefined ? '' : `/${record}`}`;
