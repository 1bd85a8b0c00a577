import type { ReactNode } from 'react';
import type { Change } from '../parts/diff';
import { Patch, SiteLink } from './code-view';

/** The field of a change that is better shown as code or as a link than as a value, and how. */
export function appDetail({ kind, object, fields }: Change): { name: string; view: ReactNode } | undefined {
  const name = object === undefined && { file: 'patch', migration: 'patch', deployment: 'preview' }[kind];
  const field = fields.find((candidate) => candidate.name === name);
  const value = field?.after ?? field?.before;
  if (!field || typeof value !== 'string') return undefined;
  return {
    name: field.name,
    view:
      name === 'patch' ? (
        <Patch patch={value} />
      ) : (
        <p>
          Try it first: <SiteLink url={value} />
        </p>
      ),
  };
}
