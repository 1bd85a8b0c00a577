import { Button } from '@mantine/core';
import { notifications } from '@mantine/notifications';
import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { readTool } from '../api/client';
import { useHasRole, useSession } from '../session/session';

async function download(slug: string): Promise<void> {
  const pages: Blob[] = [];
  let cursor: string | undefined;
  do {
    const page = await readTool('audit_export', { cursor, max_characters: 4_000_000 }, slug);
    pages.push(new Blob([page.jsonl]));
    cursor = page.next_cursor;
  } while (cursor !== undefined);
  const href = URL.createObjectURL(new Blob(pages, { type: 'application/jsonl' }));
  Object.assign(document.createElement('a'), { href, download: `${slug}-audit.jsonl` }).click();
  URL.revokeObjectURL(href);
}

/** Saves the whole sealed trail, as `remit audit verify` reads it. */
export function ExportButton(): ReactNode {
  const { slug, auditor } = useSession().workspace;
  const saving = useMutation({
    mutationFn: () => download(slug),
    onError: (error) => notifications.show({ color: 'red', title: 'Not exported', message: error.message }),
  });
  if (!useHasRole('admin') && !auditor) return null;
  return (
    <Button variant="default" loading={saving.isPending} onClick={() => saving.mutate()}>
      Export
    </Button>
  );
}
