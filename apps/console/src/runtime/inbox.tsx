import { Stack, Title } from '@mantine/core';
import type { ReactNode } from 'react';
import { Heading } from './heading';
import { usePlace } from './place';
import { RunList } from './run-list';

export function Inbox(): ReactNode {
  const { at } = usePlace();
  return (
    <Stack maw={860} mx="auto">
      <Heading title="Inbox" />
      <Title order={2} size="h5">
        For you to answer
      </Title>
      <RunList search={{ ...at, inbox: 'to_answer' }} empty="Nothing waits for you" />
      <Title order={2} size="h5" mt="md">
        Your requests and notices
      </Title>
      <RunList search={{ ...at, inbox: 'mine' }} empty="There are none yet" />
    </Stack>
  );
}
