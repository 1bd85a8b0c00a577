import { Card, Center, Skeleton, Text, Title } from '@mantine/core';
import type { UseQueryResult } from '@tanstack/react-query';
import { lazy, Suspense, type ReactNode } from 'react';
import type { Output } from '../api/client';
import { useRead } from '../api/hooks';
import { formatNumber, formatted, isNumeric } from './formats';
import { usePlace, type Component, type Screen } from './place';

const Chart = lazy(() => import('./chart'));

const CHART_HEIGHT = 250;

interface FigureProps {
  readonly component: Component;
  readonly screen: Screen;
}

function useFigures({ component, screen }: FigureProps): UseQueryResult<Output<'runtime_figures'>> {
  return useRead('runtime_figures', {
    ...usePlace().at,
    screen: screen.name,
    record: screen.record,
    component: component.name,
  });
}

const Failure = ({ error }: { error: Error }): ReactNode => (
  <Text size="sm" c="red">
    {error.message}
  </Text>
);

function Figure({ of: { figure, rows } }: { of: Output<'runtime_figures'> }): ReactNode {
  const { currency } = usePlace();
  const value = rows[0]?.[figure.name] ?? null;
  const whole = Math.abs(Number(value)) >= 1000;
  const rounding = whole
    ? { minimumFractionDigits: 0, maximumFractionDigits: 0 }
    : { maximumFractionDigits: figure.format === 'percent' ? 1 : 2 };
  return (
    <Text fz={{ base: 22, sm: 28 }} fw={650} lh={1.3} title={formatted(figure, value, currency)} className="value">
      {isNumeric(figure) && value !== null
        ? formatNumber(figure, value, currency, rounding)
        : formatted(figure, value, currency)}
    </Text>
  );
}

export function Metric(props: FigureProps): ReactNode {
  const { data, error } = useFigures(props);
  return (
    <Card h="100%" component="section" aria-label={props.component.title}>
      <Text size="sm" c="dimmed" fw={500}>
        {props.component.title}
      </Text>
      {error ? <Failure error={error} /> : data ? <Figure of={data} /> : <Skeleton h={28} mt={8} w="60%" />}
    </Card>
  );
}

export function ChartCard(props: FigureProps): ReactNode {
  const { data, error } = useFigures(props);
  const { title, chart = 'bar' } = props.component;
  const blank = <Skeleton h={CHART_HEIGHT} />;
  return (
    <Card h="100%" component="section" aria-label={title} style={{ overflow: 'visible' }}>
      <Title order={2} size="h5" mb="md">
        {title}
      </Title>
      {error && <Failure error={error} />}
      {!error && !data && blank}
      {data?.rows.length === 0 && (
        <Center h={CHART_HEIGHT} c="dimmed" fz="sm">
          There is nothing to show yet.
        </Center>
      )}
      {data && data.rows.length > 0 && (
        <Suspense fallback={blank}>
          <Chart kind={chart} figures={data} height={CHART_HEIGHT} />
        </Suspense>
      )}
      {data?.more && (
        <Text size="xs" c="dimmed" mt="xs">
          Only {data.rows.length} groups are shown: the largest, or the latest.
        </Text>
      )}
    </Card>
  );
}
