import { Alert, Button, Stack, TextInput } from '@mantine/core';
import { useMutation, useQueryClient } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { readTool } from '../api/client';

const slugOf = (name: string): string =>
  name
    .normalize('NFKD')
    .toLowerCase()
    .replace(/\p{M}/gu, '')
    .replace(/[^a-z0-9]+/g, '-')
    .slice(0, 40)
    .replace(/^-|-$/g, '');

export function NewWorkspace({ onCreated }: { onCreated: (slug: string) => void }): ReactNode {
  const queries = useQueryClient();
  const [name, setName] = useState('');
  const [typedSlug, setSlug] = useState<string>();
  const slug = typedSlug ?? slugOf(name);
  const create = useMutation({
    mutationFn: () => readTool('workspace_create', { name, slug }),
    onSuccess: () => queries.invalidateQueries({ queryKey: ['user_whoami'] }).then(() => onCreated(slug)),
  });

  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        create.mutate();
      }}
    >
      <Stack>
        <TextInput
          label="Name"
          required
          data-autofocus
          value={name}
          onChange={(event) => setName(event.target.value)}
        />
        <TextInput
          label="Slug"
          description="Permanent. Programs address the workspace by it."
          required
          value={slug}
          onChange={(event) => setSlug(event.target.value)}
        />
        {create.error && <Alert color="red">{create.error.message}</Alert>}
        <Button type="submit" loading={create.isPending}>
          Create workspace
        </Button>
      </Stack>
    </form>
  );
}
