import { Button, Card, Grid, Group, Stack, Text, Title } from '@mantine/core';
import type { ReactNode } from 'react';
import { Link, useNavigate, useParams } from 'react-router';
import { useRead } from '../api/hooks';
import { Empty } from '../parts/empty';
import { Loaded } from '../parts/loaded';
import { Detail } from './detail';
import { ChartCard, Metric } from './figures';
import { FormCard } from './form-card';
import { GridView } from './grid-view';
import { Heading } from './heading';
import { screenPath, usePlace, type Component, type Screen } from './place';
import { RunCard } from './run-card';
import { useTrigger } from './trigger';

const SPANS = { full: 12, two_thirds: 8, half: 6, third: 4, quarter: 3 };

function spanOf({ type, width }: Component): Record<string, number> {
  const md = SPANS[width ?? (type === 'metric' ? 'quarter' : type === 'chart' ? 'half' : 'full')];
  return { base: type === 'metric' && md <= 6 ? 6 : 12, md };
}

function Buttons({ screen: { components, record, parent } }: { screen: Screen }): ReactNode {
  const { home } = usePlace();
  const trigger = useTrigger();
  const navigate = useNavigate();
  const leave = (): void => void navigate(parent ? screenPath(home, parent.screen) : home, { replace: true });
  return (
    <Group gap="xs">
      {components
        .filter(({ type }) => type === 'button')
        .map(({ name, title, opens, action }, nth) => {
          const variant = nth === 0 && !action?.archives ? 'filled' : 'default';
          return opens ? (
            <Button
              key={name}
              variant={variant}
              component={Link}
              to={screenPath(home, opens.screen, opens.on_record ? record : undefined)}
            >
              {title}
            </Button>
          ) : (
            <Button
              key={name}
              variant={variant}
              onClick={() =>
                action && trigger(action, action.on_record ? record : undefined, action.archives ? leave : undefined)
              }
            >
              {title}
            </Button>
          );
        })}
    </Group>
  );
}

/** What waits on the screen's record. */
function Waiting({ record }: { record: string }): ReactNode {
  const runs = useRead('workflow_run_search', { ...usePlace().at, record, status: 'waiting' }).data?.items;
  return runs?.map((run) => <RunCard key={run.id} run={run} brief />);
}

function Part({ component, screen }: { component: Component; screen: Screen }): ReactNode {
  const { type, title, text, grid, detail, action } = component;
  if (grid)
    return (
      <GridView
        name={component.name}
        grid={grid}
        title={title ?? ''}
        titled={title !== screen.title}
        record={screen.record}
      />
    );
  if (detail) return <Detail detail={detail} title={title} />;
  if (action) return <FormCard action={action} title={title} screen={screen} />;
  if (type === 'metric') return <Metric component={component} screen={screen} />;
  if (type === 'chart') return <ChartCard component={component} screen={screen} />;
  return (
    <Card p="lg" h="100%">
      {title && (
        <Title order={2} size="h5" mb={6}>
          {title}
        </Title>
      )}
      <Text size="sm" className="value">
        {text}
      </Text>
    </Card>
  );
}

function Shown({ screen }: { screen: Screen }): ReactNode {
  const { title, description, parent, layout, record, components } = screen;
  const parts = components.filter(({ type }) => type !== 'button');
  return (
    <Stack maw={layout === 'narrow' ? 760 : 1280} mx="auto" gap="lg">
      <Heading {...{ title, description, parent }}>
        <Buttons screen={screen} />
      </Heading>
      {record !== undefined && parts.some(({ detail }) => detail) && <Waiting record={record} />}
      {components.length === 0 && <Empty title="This screen is empty" />}
      <Grid>
        {parts.map((component) => (
          <Grid.Col key={component.name} span={spanOf(component)} miw={0}>
            <Part component={component} screen={screen} />
          </Grid.Col>
        ))}
      </Grid>
    </Stack>
  );
}

function Loading({ screen, record }: { screen?: string; record?: string }): ReactNode {
  const query = useRead('runtime_open', { ...usePlace().at, screen, record });
  if (query.error) return <Empty title="This cannot be shown" hint={query.error.message} />;
  return <Loaded query={query}>{(opened) => opened.screen && <Shown screen={opened.screen} />}</Loaded>;
}

export function ScreenPage(): ReactNode {
  const { screen, record } = useParams();
  return <Loading key={`${screen} ${record}`} screen={screen} record={record} />;
}
