import type { Output } from '../api/client';
import { useHasRole } from '../session/session';

export type ObjectDetails = Output<'object_show'>;
export type Dimension = ObjectDetails['dimensions'][number];
export type Operation = ObjectDetails['access']['operations'][number];
export type Row = Output<'record_search'>['items'][number];

export const pathOf = (object: string): string => `/objects/${encodeURIComponent(object)}`;

/** For showing or hiding a control. The server decides what is allowed. */
export function useMay({ access }: ObjectDetails): (operation: Operation) => boolean {
  const writes = useHasRole('member');
  return (operation) => writes && access.operations.includes(operation);
}

/** What a person would call a record: its first text. */
export function titleOf({ id, values }: Row, dimensions: readonly Dimension[]): string {
  const texts = dimensions.filter(({ type }) => type === 'text' || type === 'email');
  const title = values[(texts.find(({ unique }) => unique) ?? texts[0])?.name ?? ''];
  return typeof title === 'string' && title !== '' ? title : id;
}
