import { Button, Card, Group, Radio, Stack } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import { Link, useSearchParams } from 'react-router';
import type { Input } from '../api/client';
import { useChange } from '../api/hooks';
import { Page } from '../parts/page';

const FORMATS: readonly { value: Input<'record_export'>['format']; label: string; description: string }[] = [
  { value: 'xlsx', label: 'Excel', description: 'Numbers and dates keep their types.' },
  { value: 'csv', label: 'CSV', description: 'For any spreadsheet or program.' },
  { value: 'jsonl', label: 'JSON Lines', description: 'One record on each line, exactly as stored.' },
];

export function ExportPage(): ReactNode {
  const object = useSearchParams()[0].get('object') ?? '';
  const [format, setFormat] = useState<Input<'record_export'>['format']>('xlsx');
  const link = useChange('record_export', ({ url }) => window.location.assign(new URL(url).pathname));
  return (
    <Page title={`Export ${object}`} intro="The file holds the records and dimensions that you may see.">
      <Card p="lg">
        <Stack>
          {FORMATS.map(({ value, ...text }) => (
            <Radio key={value} name="format" {...text} checked={value === format} onChange={() => setFormat(value)} />
          ))}
          <Group>
            <Button loading={link.isPending} onClick={() => link.mutate({ object, format })}>
              Download
            </Button>
            <Button variant="default" component={Link} to={`/objects/${encodeURIComponent(object)}`}>
              Back
            </Button>
          </Group>
        </Stack>
      </Card>
    </Page>
  );
}
