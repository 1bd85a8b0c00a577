import { Anchor, Badge, Button, Card, Center, Group, Modal, Stack, Text } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import type { ReactNode } from 'react';
import { useChange } from '../api/hooks';
import { When } from '../parts/when';
import { KINDS, READERS, type Artifact } from './kinds';
import { Sharing } from './sharing';

export function ArtifactCard({ artifact, onTag }: { artifact: Artifact; onTag: (tag: string) => void }): ReactNode {
  const { name, url, version, access, tags, archived, editable, taken_down: takenDown } = artifact;
  const { label, color, icon: Icon } = KINDS[artifact.kind];
  const [sharing, { open, close }] = useDisclosure();
  const unarchive = useChange('artifact_unarchive');
  const link = version > 0 && !archived ? { href: url, target: '_blank', rel: 'noreferrer' } : {};
  return (
    <Card component="article" aria-label={name}>
      <Card.Section component="a" {...link} tabIndex={-1} aria-hidden>
        <Center h={110} bg={`var(--mantine-color-${color}-light)`} c={`var(--mantine-color-${color}-light-color)`}>
          <Icon size={44} strokeWidth={1.4} />
        </Center>
      </Card.Section>
      <Stack gap={4} mt="sm" flex={1}>
        <Anchor {...link} c="inherit" fw={600} truncate>
          {name}
        </Anchor>
        <Text size="sm" c="dimmed">
          {label} · {version > 0 ? `version ${version}` : 'not saved yet'} · <When time={artifact.changed_at} />
        </Text>
        {takenDown !== null && (
          <Text size="sm" c="red">
            Taken down: {takenDown}
          </Text>
        )}
        <Group gap={4}>
          {tags.map((tag) => (
            <Button key={tag} size="compact-xs" variant="default" onClick={() => onTag(tag)}>
              {tag}
            </Button>
          ))}
        </Group>
      </Stack>
      <Group justify="space-between" mt="sm">
        <Badge color={access === 'public' && !archived ? 'orange' : 'gray'}>
          {archived ? 'Archived' : READERS[access]}
        </Badge>
        {editable && (
          <Button
            size="compact-sm"
            variant="subtle"
            onClick={archived ? () => unarchive.mutate({ artifact: name }) : open}
          >
            {archived ? 'Bring back' : 'Share'}
          </Button>
        )}
      </Group>
      <Modal opened={sharing} onClose={close} title={name}>
        <Sharing artifact={artifact} />
      </Modal>
    </Card>
  );
}
