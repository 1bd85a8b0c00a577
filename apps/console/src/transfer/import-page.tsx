import {
  Accordion,
  Alert,
  Anchor,
  Button,
  Card,
  FileInput,
  Group,
  Loader,
  SimpleGrid,
  Stack,
  Text,
  TextInput,
} from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import { useMutation, useQuery } from '@tanstack/react-query';
import { FileUp } from 'lucide-react';
import { useMemo, useState, type ReactNode } from 'react';
import { Link, useSearchParams } from 'react-router';
import type { Reply } from '../api/client';
import { Page } from '../parts/page';
import { useSession } from '../session/session';
import { importToEnd, uploadFile, type Imported, type ImportParams, type Preview } from './import-calls';
import { ImportOptions, type Options } from './import-options';
import { ColumnChoice, ImportPreview } from './import-preview';

const nameOf = ({ name }: File): string =>
  name
    .replace(/\.[^.]*$/, '')
    .toLowerCase()
    .replace(/^\P{L}+/u, '')
    .replace(/[^\p{L}\p{N}]+/gu, '_')
    .replace(/_$/, '');

const countsOf = ({ created = 0, updated = 0, unchanged = 0 }: Partial<Imported>): string =>
  `${created.toLocaleString()} new, ${updated.toLocaleString()} changed, ${unchanged.toLocaleString()} unchanged`;

function Outcome({ reply }: { reply: Reply<Imported> }): ReactNode {
  if (reply.status === 'running') return null;
  const [title, to, text] =
    reply.status === 'done'
      ? [
          `Imported: ${countsOf(reply.data)}`,
          `/objects/${encodeURIComponent(reply.data.object)}`,
          `Open ${reply.data.object}`,
        ]
      : ['Sent for approval. Nothing is imported until then.', new URL(reply.held.url).pathname, 'Follow it'];
  return (
    <Alert color="teal" title={title}>
      <Anchor component={Link} to={to} inherit>
        {text}
      </Anchor>
    </Alert>
  );
}

export function ImportPage(): ReactNode {
  const { slug } = useSession().workspace;
  const [object, setObject] = useState(useSearchParams()[0].get('object') ?? '');
  const [options, setOptions] = useState<Options>({});
  const upload = useMutation({ mutationFn: (file: File) => uploadFile(file, slug) });
  const commit = useMutation({ mutationFn: (params: ImportParams) => importToEnd<Imported>(params, slug) });

  const fileName = upload.variables?.name;
  const typed = useMemo(
    () =>
      upload.data && fileName && object ? { ...options, object, file_name: fileName, upload: upload.data } : undefined,
    [upload.data, fileName, object, options],
  );
  const [params] = useDebouncedValue(typed, 400);
  const dryRun = useQuery({
    queryKey: ['import preview', params],
    queryFn: () => (params ? importToEnd<Preview>({ ...params, dry_run: true }, slug) : null),
    // A dry run of a large file is real work, so only a change of the form repeats it.
    staleTime: 'static',
    retry: false,
  });
  const preview = dryRun.data?.status === 'done' ? dryRun.data.data : undefined;
  const error = upload.error ?? dryRun.error ?? commit.error;
  const working = upload.isPending || typed !== params || dryRun.isFetching;

  const choose = (file: File | null): void => {
    if (!file) return;
    if (!object) setObject(nameOf(file));
    setOptions({});
    commit.reset();
    upload.mutate(file);
  };

  return (
    <Page title="Import" intro="CSV, TSV, Excel or JSON Lines, up to 128 MB. Every row is imported, or none.">
      <Card p="lg">
        <SimpleGrid cols={{ base: 1, xs: 2 }}>
          <FileInput
            label="File"
            placeholder="Choose a file"
            accept=".csv,.tsv,.txt,.xlsx,.jsonl,.ndjson"
            leftSection={<FileUp size={16} />}
            onChange={choose}
          />
          <TextInput
            label="Into the object"
            placeholder="An existing one, or a new name"
            value={object}
            onChange={(event) => setObject(event.target.value)}
          />
        </SimpleGrid>
      </Card>
      {commit.data ? (
        <Outcome reply={commit.data} />
      ) : (
        <>
          {error && (
            <Alert color="red" title="This cannot be imported yet">
              {error.message}
            </Alert>
          )}
          {preview && <ImportPreview preview={preview} options={options} onChange={setOptions} />}
          {upload.data && (
            <Accordion variant="contained">
              <Accordion.Item value="options">
                <Accordion.Control>How to read the file</Accordion.Control>
                <Accordion.Panel>
                  <Stack>
                    <ImportOptions options={options} onChange={setOptions} />
                    <ColumnChoice options={options} onChange={setOptions} />
                  </Stack>
                </Accordion.Panel>
              </Accordion.Item>
            </Accordion>
          )}
          <Group>
            <Button
              disabled={working || !preview || preview.refusal !== undefined}
              loading={commit.isPending}
              onClick={() => params && commit.mutate(params)}
            >
              Import
            </Button>
            {working && <Loader size="sm" aria-label="Reading the file" />}
            {!working && preview?.report && !preview.refusal && (
              <Text size="sm" c="dimmed">
                {countsOf(preview.report)}
              </Text>
            )}
          </Group>
        </>
      )}
    </Page>
  );
}
