import { Card, Container, Group, Image, Stack, Text, Title } from '@mantine/core';
import { useDocumentTitle } from '@mantine/hooks';
import type { ReactNode } from 'react';
import logo from '../logo.svg';

/** A page with one thing to do, outside any workspace. */
export function Standalone({ title, children }: { title: string; children: ReactNode }): ReactNode {
  useDocumentTitle(`${title} · Remit`);
  return (
    <Container fluid mih="100vh" py="xl" className="page">
      <Card p="xl" maw={520} mx="auto">
        <Stack>
          <Group gap="xs">
            <Image src={logo} w={22} alt="" />
            <Text fw={700}>Remit</Text>
          </Group>
          <Title order={1} size="h3" className="value">
            {title}
          </Title>
          {children}
        </Stack>
      </Card>
    </Container>
  );
}
