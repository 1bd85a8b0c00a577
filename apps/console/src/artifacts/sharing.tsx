import { Anchor, Button, Group, NativeSelect, Stack, TagsInput, Text } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import { useChange } from '../api/hooks';
import { SiteLink } from '../apps/code-view';
import { ConfirmButton } from '../parts/confirm-button';
import { READERS, type Artifact } from './kinds';

const LISTED_VERSIONS = 20;

export function Sharing({ artifact }: { artifact: Artifact }): ReactNode {
  const { name, url, version } = artifact;
  const [access, chooseAccess] = useState(artifact.access);
  const setAccess = useChange('artifact_access_set');
  const setTags = useChange('artifact_tags_set');
  const archive = useChange('artifact_archive');
  const versions = Array.from({ length: Math.min(version, LISTED_VERSIONS) }, (_, index) => version - index);
  return (
    <Stack>
      <SiteLink url={url} />
      <Group align="flex-end">
        <NativeSelect
          flex={1}
          label="Who may open it"
          data={Object.entries(READERS).map(([value, label]) => ({ value, label }))}
          value={access}
          onChange={({ target }) => chooseAccess(target.value as Artifact['access'])}
        />
        <Button disabled={access === artifact.access} onClick={() => setAccess.mutate({ artifact: name, access })}>
          Apply
        </Button>
      </Group>
      <TagsInput
        label="Tags"
        defaultValue={[...artifact.tags]}
        maxTags={20}
        onChange={(tags) => setTags.mutate({ artifact: name, tags })}
      />
      <Group justify="space-between">
        <Group gap="xs">
          <Text size="sm">{version > 0 ? 'Versions' : 'No version has been saved.'}</Text>
          {versions.map((number) => (
            <Anchor key={number} href={`${url}/v/${number}/`} target="_blank" rel="noreferrer" size="sm">
              {number}
            </Anchor>
          ))}
        </Group>
        <ConfirmButton
          label="Archive"
          question={`${name} will be hidden, and its link refused. Nothing is deleted.`}
          onConfirm={() => archive.mutate({ artifact: name })}
        />
      </Group>
    </Stack>
  );
}
