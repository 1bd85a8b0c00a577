import { Card, Group, SimpleGrid, Text } from '@mantine/core';
import { AppWindow, LayoutDashboard, Presentation } from 'lucide-react';
import type { ReactNode } from 'react';
import { useRead } from '../api/hooks';

const OF_EACH = 6;

/** What people in the workspace can open. */
export function Live(): ReactNode {
  const apps = useRead('app_search', { per_page: OF_EACH }).data?.items;
  const artifacts = useRead('artifact_search', {}).data?.items;
  const solutions = useRead('solution_search', {}).data?.items;
  if (!solutions || !apps || !artifacts) return null;
  const things = [
    ...solutions
      .flatMap(({ name, label, environments }) => {
        const url = environments.find((environment) => environment.name === 'production')?.url;
        return url ? { name: label ?? name, url, Icon: LayoutDashboard, about: 'Solution' } : [];
      })
      .slice(0, OF_EACH),
    ...apps
      .filter(({ taken_down }) => !taken_down)
      .map(({ name, url, access }) => ({ name, url, Icon: AppWindow, about: `App, ${access}` })),
    ...artifacts
      .filter(({ version, access, taken_down }) => version > 0 && access !== 'self' && !taken_down)
      .slice(0, OF_EACH)
      .map(({ name, url, kind }) => ({ name, url, Icon: Presentation, about: `Artifact, ${kind}` })),
  ];
  if (things.length === 0) {
    return (
      <Text size="sm" c="dimmed">
        Nothing yet. Ask an agent to build something.
      </Text>
    );
  }
  return (
    <SimpleGrid cols={{ base: 1, xs: 2, md: 3 }} spacing="xs">
      {things.map(({ name, url, Icon, about }) => (
        <Card key={url} component="a" href={url} p="sm">
          <Group wrap="nowrap" gap="sm">
            <Icon size={20} style={{ flex: 'none' }} />
            <div style={{ minWidth: 0 }}>
              <Text fw={600} size="sm" truncate>
                {name}
              </Text>
              <Text size="xs" c="dimmed">
                {about}
              </Text>
            </div>
          </Group>
        </Card>
      ))}
    </SimpleGrid>
  );
}
