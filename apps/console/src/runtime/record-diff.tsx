import { Stack } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { readTool } from '../api/client';
import { titleOf } from '../objects/object';
import { Diff, type Change } from '../parts/diff';
import { useSession } from '../session/session';
import { humanized } from './formats';

type Fields = Change['fields'];

const ID = /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/;

const idsIn = ({ before, after }: Fields[number]): string[] =>
  [before, after].filter((value): value is string => typeof value === 'string' && ID.test(value));

async function titlesIn(object: string, fields: Fields, slug: string): Promise<Map<unknown, string>> {
  const titles = new Map<unknown, string>();
  const { dimensions } = await readTool('object_show', { object }, slug);
  for (const field of fields) {
    const { type, target } = dimensions.find(({ name }) => name === field.name) ?? {};
    if (type === 'reference') for (const id of idsIn(field)) titles.set(id, 'Not shown');
    if (target === undefined) continue;
    const [shown, found] = await Promise.all([
      readTool('object_show', { object: target }, slug),
      readTool('record_search', { object: target, where: { id: { in: idsIn(field) } } }, slug),
    ]);
    for (const row of found.items) titles.set(row.id, titleOf(row, shown.dimensions));
  }
  return titles;
}

/** A record's changed fields with titles in place of the ids in its references, which mean nothing to a person. */
export function useTitled(object: string | undefined, fields: Fields): Fields {
  const { slug } = useSession().workspace;
  const referring = fields.filter((field) => idsIn(field).length > 0);
  const { data: titles } = useQuery({
    queryKey: ['titles', slug, object, referring],
    queryFn: () => titlesIn(object ?? '', referring, slug),
    enabled: object !== undefined && referring.length > 0,
    staleTime: 'static',
  });
  return fields.map(({ name, before, after }) => ({
    name,
    before: titles?.get(before) ?? before,
    after: titles?.get(after) ?? after,
  }));
}

function RecordChange({ change }: { change: Change }): ReactNode {
  const fields = useTitled(change.object, change.action === 'archive' ? [] : change.fields);
  const isRecord = change.kind === 'record';
  return (
    <Diff
      changes={[
        isRecord ? { ...change, fields: fields.map((field) => ({ ...field, name: humanized(field.name) })) } : change,
      ]}
    />
  );
}

/** A diff for people who know records by their screens. */
export function RecordDiff({ changes }: { changes: readonly Change[] }): ReactNode {
  return (
    <Stack gap="xs">
      {changes.map((change) => (
        <RecordChange key={change.id} change={change} />
      ))}
    </Stack>
  );
}
